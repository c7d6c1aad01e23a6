"""All that a game's host may import, apart from its own rules and its own tables in the database.

Start with `GroupGame`. Every import here is lazy, so a host loads only what it names: `wordparlor score`
uses WOKER's screens, and starts without SQLAlchemy.
"""

# What a game is, and what it tells its table.
lazy from bot.core.game import Game, GroupGame, Heard
lazy from games.common import PhaseKind, Level, Outcome, Phase, Refusal, Score, break_seconds

# Words.
lazy from games.words.language import DEFAULT, Language, language, own_or_standard, require_installed
lazy from games.words.lexicon import Flaw, HouseWords, Lexicon
lazy from games.words.load import load_lexicon
lazy from games.words.typed import entries, plain
lazy from games.words.wordlist import Part, WordList, entry_limit
lazy from bot.support.house_words import house_lexicon
lazy from bot.commands.word_choice import LANGUAGE, WORDS, describe_words, is_everyday, language_of
lazy from bot.commands.word_choice import language_code, typing_note, words_note, words_typed
lazy from bot.rankings.records import in_language

# Commands, and who may use them.
lazy from bot.commands.declaration import NO_ANSWER, Answer, Command, Detour, NeedsServer, Option
lazy from bot.core.invocation import Invocation
lazy from bot.chat.events import ANYONE, Person, Role, Value, action
lazy from bot.core import access
lazy from bot.core.usable import usable_by

# Screens, their pictures and their wording.
lazy from bot.chat import picture
lazy from bot.chat.labels import label
lazy from bot.chat.paging import key_prefix, weight
lazy from bot.chat.phrases import counted, listed, place, shown, tidy
lazy from bot.chat.picture import Card, Cards, Pile
lazy from bot.chat.platform import Post
lazy from bot.chat.screen import Button, Form, Grid, Item, Line, Picker, Screen, Styled, Time, Tone
lazy from bot.chat.screen import bold, code, joined, note, notice, rows_of, struck
lazy from bot.core.page_button import page_button, with_page_button

# The table: its seats, its clock and its shared screens.
lazy from bot.core.open_table import OpenTable, label_at
lazy from bot.storage.table_model import Seat, Table
lazy from bot.table import flow, lobby, naming, seating, sheet, writing
lazy from bot.table.commands import table_commands
lazy from bot.table.ending import finish
lazy from bot.table.opening import open_solo, words_asked
lazy from bot.table.result import RANKED_ROUNDS
lazy from bot.table.screens import break_footer, done_button, list_limit_lines, writing_buttons
lazy from bot.table.seating import computer_seat, take_dms
lazy from bot.table.writing import FORM, MISTAKE

# Contests: dailies, weeklies and duels.
lazy from bot.contests import attempts, buttons, closing, editions, languages, opening, standings, streaks
lazy from bot.contests import tries
lazy from bot.contests.attempts import Attempt, Round
lazy from bot.contests.buttons import edition_on_button, server_of
lazy from bot.contests.contest import Contest, ContestHost, contests_of, lexicon_of
lazy from bot.contests.duels import contest as duel_contest
lazy from bot.contests.duels.contest import ROUNDS, Deal, DuelContest
lazy from bot.contests.duels.host import DuelHost, duel_command
lazy from bot.contests.duels.sides import Duel, side_of
lazy from bot.contests.editions import Edition
lazy from bot.contests.periods import Daily, Weekly
lazy from bot.contests.rounds import START_ROUND, RoundsHost, check_no_round_open
lazy from bot.contests.timed_round import PRACTICE, RoundScore, clock, how_to_send, number_option
lazy from bot.contests.timed_round import round_buttons, round_number

# Jobs, searches and secret seeds.
lazy from bot.core.job import Job, ScheduledJob, Services
lazy from bot.support.searches import Search
lazy from bot.support.seeds import secret

# Set times and reminders.
lazy from bot.scheduling import bookings, rebooking, schedule
lazy from bot.scheduling.bookings import Booking
lazy from bot.scheduling.clock_check import Recurring
lazy from bot.support.calendar import DAY_SECONDS
lazy from bot.support.when import DAYS, UnknownZone, When, read_when
lazy from bot.core import reminders
lazy from bot.core.reminders import ReminderKind

# A game's part in leaderboards, seasons and the front page.
lazy from bot.rankings.extras import ExtraRankings
lazy from bot.rankings.leaderboard import leaderboard_command
lazy from bot.storage.rankings import standings as stored_standings
lazy from bot.features.home import OnHome
lazy from bot.features.seasons.screens import SEASON

# What is kept about servers and people.
lazy from bot.core import settings
lazy from bot.core.personal_data import Facts, Wording, timed
lazy from bot.core.settings import lexicon, settings_of
lazy from bot.features.settings import changes as setting_changes
lazy from bot.storage import names, seen, servers
lazy from bot.storage.erasure import Row
lazy from bot.storage.people import preferences
