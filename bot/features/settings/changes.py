"""What a moderator can change. Each change checks what was typed, and alters the server's settings."""

import re
from typing import Any

from bot.chat.events import Person, action
from bot.chat.phrases import listed, tidy_person
from bot.chat.screen import Button, Screen, notice
from bot.commands.parsing import find_command, read_options
from bot.commands.respelling import NO, YES
from bot.commands.word_choice import WORDS, language_of
from bot.contests import zone as contest_zone
from bot.core.confirming import BACK_TO_SETTINGS, confirm_button, confirmed
from bot.core.game import GroupGame, group_games
from bot.core.invocation import Invocation
from bot.core.settings import language as server_language
from bot.features.moderation import retention
from bot.features.moderation.retention import LEAST_DAYS, MOST_DAYS
from bot.storage.rankings import standings
from bot.storage.servers import ServerSettings
from bot.support.house_words import lexicon_in
from bot.support.when import read_zone
from games.common import Refusal
from games.words.language import language_named
from games.words.lexicon import Lexicon
from games.words.typed import plain

MOST_WORDS = 500  # Allowed and blocked together.
_DAYS_IN = {"d": 1, "w": 7, "m": 365 / 12, "y": 365}


async def timezone(invocation: Invocation, settings: ServerSettings, text: str) -> None:
    job, server, zone = invocation.job, invocation.request.server, read_zone(text)
    assert server
    settings.held_periods = await standings.hold_periods(job.connection, server, settings, job.now)
    await contest_zone.change(job, server, settings, zone)


async def language(_invocation: Invocation, settings: ServerSettings, text: str) -> None:
    settings.language = language_named(text).code


async def allow(invocation: Invocation, settings: ServerSettings, text: str) -> None:
    words, lexicon = await _words(invocation, text), await _lexicon(invocation)
    if any(map(lexicon.hides_slur, words)):
        raise Refusal("A slur cannot be allowed, so I have changed nothing.")
    _relist(settings, {*settings.allow} | words, {*settings.block} - words)


async def block(invocation: Invocation, settings: ServerSettings, text: str) -> None:
    words = await _words(invocation, text)
    _relist(settings, {*settings.allow} - words, {*settings.block} | words)


async def unlist(invocation: Invocation, settings: ServerSettings, text: str) -> None:
    words = await _words(invocation, text)
    if unknown := sorted(words - {*settings.allow, *settings.block}):
        raise Refusal(f"“{unknown[0]}” is on neither list, so I have changed nothing.")
    _relist(settings, {*settings.allow} - words, {*settings.block} - words)


async def channel(invocation: Invocation, settings: ServerSettings, text: str) -> None:
    request = invocation.request
    here = request.parent_channel if request.parent_channel in settings.channels else request.channel
    assert here
    others = [other for other in settings.channels if other != here]
    match plain(text).strip():
        case "add":
            settings.channels = [*others, here]
        case "remove" if others:
            settings.channels = others
        case "remove" if not settings.channels:
            raise Refusal("Games can be in any channel now. To keep them out of this one, add the others.")
        case "remove":
            raise Refusal("That would leave no channel for games. Add another one first.")
        case "any":
            settings.channels = []
        case _:
            raise Refusal("For channel, give add or remove (this channel), or any.")


async def threads(_invocation: Invocation, settings: ServerSettings, text: str) -> None:
    settings.threads = _switched("threads", text)


async def guests(_invocation: Invocation, settings: ServerSettings, text: str) -> None:
    settings.guests = _switched("guests", text)


async def keep(invocation: Invocation, settings: ServerSettings, text: str) -> Screen | None:
    """Sets how long results are kept. If that is shorter than before, it gives a question instead."""
    job, server, days = invocation.job, invocation.request.server, _days(text)
    assert server
    if days and (settings.keep_days is None or days < settings.keep_days):
        if not confirmed(invocation):
            line = f"parlor keep-now {days}"
            return notice(
                f"This erases every result here that is over {days:,} days old, now and from now on: games, "
                "duels, contests, seasons and practice. Leaderboards will count only what is left. "
                "It cannot be undone, so you may want to export the results first.",
                buttons=[
                    BACK_TO_SETTINGS,
                    Button("Export results", action("parlor export")),
                    confirm_button(invocation, "Erase them", line),
                ],
            )
        await retention.expire(job, server, job.now)
    settings.keep_days = days
    return None


async def role(invocation: Invocation, settings: ServerSettings, text: str) -> None:
    """Discord names a role only in an option of its own, and the other platforms in text too."""
    services = invocation.job.services
    if plain(text).strip() in ("", "none", *NO):
        settings.role = None
        return
    named = invocation.options.get("role") or services.platform.role_named(text.strip())
    if not (isinstance(named, Person) and named.id):
        raise Refusal("I cannot tell which role that is. Give it as in /parlor settings role:@players.")
    settings.role = tidy_person(named, services.lexicon)


async def defaults(invocation: Invocation, settings: ServerSettings, text: str) -> None:
    """Sets a game's default options. `text` is the game's name, and then options for its start."""
    services = invocation.job.services
    name, _, typed = " ".join(text.split()).partition(" ")
    game = game_named(invocation, name)
    _, start, rest = find_command(services.groups, f"{game.name} start {typed}")
    options = read_options(start, rest, {}, services.platform.person_named)
    if any(isinstance(value, Person) for value in options.values()):
        raise Refusal("A default cannot name a person.")
    game.describe(options)
    settings.defaults = {
        name: kept for name, kept in (settings.defaults | {game.name: options}).items() if kept
    }


async def word_choice(invocation: Invocation, settings: ServerSettings, text: str) -> None:
    """Makes `words:` a default of every game, which its contests, duels and practice follow too."""
    choice = plain(text).strip()
    if choice not in WORDS.choices:
        raise Refusal("For words, give all or everyday.")
    for game in invocation.job.services.offered:
        if not isinstance(game, GroupGame) or WORDS in game.start_options:
            options = settings.defaults.get(game.name, {}) | {WORDS.name: choice}
            settings.defaults = settings.defaults | {game.name: options}


def with_options(invocation: Invocation) -> list[GroupGame[Any]]:
    """The games that can have defaults."""
    return [game for game in group_games(invocation.job.services.offered) if game.start_options]


def game_named(invocation: Invocation, name: str) -> GroupGame[Any]:
    games = {game.name: game for game in with_options(invocation)}
    if game := games.get(plain(name).lstrip("/")):
        return game
    raise Refusal(f"For defaults, name the game first: {listed(games, 'or')}.")


def _switched(name: str, text: str) -> bool:
    if (typed := plain(text).strip()) not in YES + NO:
        raise Refusal(f"For {name}, give on or off.")
    return typed in YES


def _days(text: str) -> int | None:
    """A length of time such as "90 days" or "a year", or None for "forever"."""
    typed = re.sub(r"^(?:results)?(?:for)?", "", re.sub(r"[\s,]", "", plain(text)).rstrip("."))
    if typed in ("ever", "always", "all", "off", "nolimit", "unlimited"):
        return None
    found = re.fullmatch(r"([0-9]{1,5}|a|one)(|d|days?|w|weeks?|m|months?|y|years?)", typed)
    if not found:
        raise Refusal("For keep, give a time such as 90 days, 6 months or 1 year, or forever.")
    days = round((int(found[1]) if found[1].isdigit() else 1) * _DAYS_IN[found[2][:1] or "d"])
    if not LEAST_DAYS <= days <= MOST_DAYS:
        raise Refusal(f"Results can be kept for {LEAST_DAYS} to {MOST_DAYS:,} days, or forever.")
    return days


async def _lexicon(invocation: Invocation) -> Lexicon:
    """In the language of the game whose button was pressed, or else in the server's."""
    job, table = invocation.job, await invocation.table() if invocation.request.table else None
    code = language_of(table.options).code if table else await server_language(job, invocation.request.server)
    return lexicon_in(job.services.lexicon, code)


async def _words(invocation: Invocation, text: str) -> set[str]:
    lexicon = await _lexicon(invocation)
    words = lexicon.entries(text)
    if not words:
        raise Refusal("Give one word or more.")
    for word in words:
        if word.strip(lexicon.letters) or len(word) < 2:
            raise Refusal(f"“{word}” is not a word of two or more plain letters, so I have changed nothing.")
    return set(words)


def _relist(settings: ServerSettings, allowed: set[str], blocked: set[str]) -> None:
    if len(allowed) + len(blocked) > MOST_WORDS:
        raise Refusal(f"A server can list {MOST_WORDS} words in all, so I have changed nothing.")
    settings.allow, settings.block = tuple(sorted(allowed)), tuple(sorted(blocked))
