"""What a moderator can change. Each change checks what was typed, and alters the server's settings."""

from typing import Any

from bot.chat.events import Person
from bot.chat.phrases import listed, tidy_person
from bot.commands.parsing import find_command, read_options
from bot.commands.respelling import NO, YES
from bot.commands.word_choice import WORDS
from bot.contests import zone as contest_zone
from bot.core.game import GroupGame, group_games
from bot.core.invocation import Invocation
from bot.storage.rankings import standings
from bot.storage.servers import ServerSettings
from bot.support.when import read_zone
from games.common import Refusal
from games.words.typed import entries, plain

MOST_WORDS = 500  # Allowed and blocked together.


async def timezone(invocation: Invocation, settings: ServerSettings, text: str) -> None:
    job, server, zone = invocation.job, invocation.request.server, read_zone(text)
    assert server
    settings.held_periods = await standings.hold_periods(job.connection, server, settings, job.now)
    await contest_zone.change(job, server, settings, zone)


async def allow(invocation: Invocation, settings: ServerSettings, text: str) -> None:
    words = _words(text)
    if any(map(invocation.job.services.lexicon.hides_slur, words)):
        raise Refusal("A slur cannot be allowed, so I have changed nothing.")
    _relist(settings, {*settings.allow} | words, {*settings.block} - words)


async def block(invocation: Invocation, settings: ServerSettings, text: str) -> None:
    words = _words(text)
    _relist(settings, {*settings.allow} - words, {*settings.block} | words)


async def unlist(invocation: Invocation, settings: ServerSettings, text: str) -> None:
    words = _words(text)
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
    if (typed := plain(text).strip()) not in YES + NO:
        raise Refusal("For threads, give on or off.")
    settings.threads = typed in YES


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
    """Makes `words:` a default of every game that has the option."""
    choice = plain(text).strip()
    if choice not in WORDS.choices:
        raise Refusal("For words, give all or everyday.")
    for game in with_options(invocation):
        if WORDS in game.start_options:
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


def _words(text: str) -> set[str]:
    words = entries(text)
    if not words:
        raise Refusal("Give one word or more.")
    for word in words:
        if not (word.isascii() and word.isalpha() and len(word) > 1):
            raise Refusal(f"“{word}” is not a word of two or more plain letters, so I have changed nothing.")
    return set(words)


def _relist(settings: ServerSettings, allowed: set[str], blocked: set[str]) -> None:
    if len(allowed) + len(blocked) > MOST_WORDS:
        raise Refusal(f"A server can list {MOST_WORDS} words in all, so I have changed nothing.")
    settings.allow, settings.block = tuple(sorted(allowed)), tuple(sorted(blocked))
