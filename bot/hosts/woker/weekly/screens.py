"""The pieces that the week's screens share: its words, its standings, and a result that spoils nothing."""

from bot.for_games import (
    Attempt,
    Button,
    Cards,
    Edition,
    Item,
    Job,
    Line,
    Pile,
    bold,
    counted,
    in_language,
    lexicon_of,
    place,
    settings,
    standings,
)
from bot.hosts.woker.hands import faces, written
from bot.hosts.woker.weekly.buttons import play_button
from bot.hosts.woker.weekly.weeks import deal_of, meaning_key
from games.woker import Play
from games.woker.options import WRITING_SECONDS
from games.woker.weekly import WORDS_A_WEEK

NO_WORDS = "This deck cannot spell five familiar words, so a moderator has to set the week's words."
PITCH: Line = (
    bold("The challenge:"),
    f" five private hands, {WRITING_SECONDS} seconds each, one try. Each can spell one of the five words.",
)


def title(week: Edition) -> str:
    return f"Words of the Week{in_language(week.language)}"


def dated(week: Edition) -> str:
    return f"week of {week.date.day} {week.date:%b}"


async def word_list(job: Job, week: Edition) -> list[Item]:
    if not (words := deal_of(week).words):
        return [(NO_WORDS,)]
    lines: list[Item] = [
        (bold("This week's words"), f" score double in every WOKER game{in_language(week.language)}:")
    ]
    lexicon = await lexicon_of(job, week)
    own = (await settings.settings_of(job, week.server)).meanings
    for word in words:
        meaning = own.get(meaning_key(week, word)) or lexicon.define(word)
        lines.append(("• ", bold(lexicon.written(word)), f": {meaning}" if meaning else ""))
    return lines


async def word_cards(job: Job, week: Edition) -> Cards | None:
    deal = deal_of(week)
    words, deck = deal.words, deal.deck
    if not words or not set("".join(words)) <= set(deck.points):  # A joker stands in for some letter.
        return None
    return Cards(
        f"This week's words: {written(words, await lexicon_of(job, week))}.",
        tuple(Pile("", faces(word, deck)) for word in words),
    )


def streak(weeks: int) -> str:
    return f" · 🔥 {weeks} weeks running" if weeks > 1 else ""


def score_line(attempt: Attempt, label: str) -> Line:
    unfinished = f" ({attempt.rounds} of {WORDS_A_WEEK} hands)" if attempt.rounds < WORDS_A_WEEK else ""
    return (
        f"{place(attempt.place or 0)} ",
        bold(label),
        f" · {counted(attempt.points or 0, 'point')}{unfinished}",
    )


def found_its_word(play: Play, week: Edition) -> bool:
    words = deal_of(week).words
    return any(word.word in words for word in play.words)


def next_hand_button(week: Edition, played: int) -> Button:
    return play_button(
        week, "Your result" if played == WORDS_A_WEEK else f"Play hand {played + 1}" if played else "Play"
    )


def share_line(week: Edition, attempt: Attempt, players: int, of_the_best: int | None = None) -> str:
    """`of_the_best` is a percentage, which is secret until the week is over."""
    result = f"{counted(attempt.points or 0, 'point')} · {standings.position(attempt, players)}"
    ending = " so far" if of_the_best is None else f" · {of_the_best}% of the best possible"
    contest = f"WOKER challenge{in_language(week.language)}"
    return f"{contest}, {dated(week)}: {result}{ending}{streak(attempt.streak)}"
