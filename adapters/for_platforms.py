"""All that a platform's adapter may import, apart from its own tables in the database.

Start with `Descriptor` and `Platform`. Every import here is lazy, so an adapter loads only what it names:
each command reads the descriptors, and most start without the core.
"""

# Describing the platform, setting it up, and checking it for `wordparlor doctor`.
lazy from adapters.descriptor import Descriptor, Process
lazy from adapters.settings import Settings, WebSettings
lazy from adapters.findings import PATIENCE_SECONDS, Findings, Severity, out_of_reach
lazy from adapters.first_run import LiveChannel, NamedChannel, Question, Skipped, Unanswered, slash_commands
lazy from games.common import Refusal

# Opening the core, and the events that it takes.
lazy from adapters.wiring import open_parlor
lazy from bot.parlor import Parlor
lazy from bot.chat.events import Message, Person, Reply, Request, Role, Unreadable, Value, pressed
lazy from bot.commands.declaration import Group, Option
lazy from bot.commands.word_choice import LANGUAGE
lazy from adapters.files import LARGEST_BYTES, decoded, is_text
lazy from bot.runtime.inbound.dms import is_plain
lazy from bot.support.seeds import SeedsFrom, secret_seed

# Sending what the core posts.
lazy from bot.chat.platform import Capabilities, MessageGone, Platform, Post, Reaction, TryLater
lazy from bot.chat.platform import Undeliverable

# Screens and pictures, to be rendered.
lazy from bot.chat.screen import Button, File, Form, Grid, Item, Line, Mention, Note, Picker, Screen, Span
lazy from bot.chat.screen import Styled, Time, beside_picture, bold, code, mentioned, notice, rows_of
lazy from bot.chat.screen import starting_at
lazy from bot.chat.picture import Card, Cards, Colour, Picture, Pile, Podium, Sheet
lazy from bot import art
lazy from bot.chat.paging import key_prefix
lazy from bot.chat.phrases import counted, listed, tidy_person
lazy from bot.features.home import home

# Time, retries and the network.
lazy from bot.support.clock import Alarm, Clock, ManualClock, PlatformClock, SystemClock, at_most, sleep
lazy from bot.support.clock import within
lazy from adapters.clock_sync import follow_date_header
lazy from bot.support.backoff import backoff
lazy from bot.support.tasks import Tasks
lazy from adapters.proxy import Connector

# Serving HTTP beside the page, and signing links.
lazy from adapters.web import server as web_server
lazy from adapters.web.address import page_address
lazy from adapters.web.site import SITE, Routes, Site
lazy from bot.core.links import Ticket
lazy from bot.support.signer import Signer

# The database.
lazy from bot.storage import erasure_log, seen, servers
lazy from bot.storage.sql.database import explained, looking_at, open_database
lazy from bot.storage.sql.location import sqlite_file

# Reading a table, for a platform that draws its own prompt, as the terminal does.
lazy from bot.core.invocation import invoke
lazy from bot.core.job import Job
lazy from bot.core.open_table import OpenTable
lazy from bot.table import flow, screens as table_screens
lazy from games.common import PhaseKind
lazy from games.words.language import DEFAULT, is_installed
