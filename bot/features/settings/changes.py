"""What a moderator can change. Each change checks what was typed, and alters the server's choices."""

from typing import Any

from bot.chat.events import Person
from bot.chat.phrases import listed
from bot.commands.parsing import find_command, read_options
from bot.core.game import GroupGame, group_games
from bot.core.invocation import Invocation
from bot.storage.servers import ServerSettings
from bot.support.when import read_zone
from games.common import Refusal
from games.words.typed import entries, plain

MOST_WORDS = 500  # Allowed and blocked together.


def timezone(invocation: Invocation, choices: ServerSettings, text: str) -> None:
    choices.timezone = read_zone(text)


def allow(invocation: Invocation, choices: ServerSettings, text: str) -> None:
    words = _words(text)
    if any(map(invocation.job.services.lexicon.hides_slur, words)):
        raise Refusal("A slur cannot be allowed, so I have changed nothing.")
    _relist(choices, {*choices.allow} | words, {*choices.block} - words)


def block(invocation: Invocation, choices: ServerSettings, text: str) -> None:
    words = _words(text)
    _relist(choices, {*choices.allow} - words, {*choices.block} | words)


def unlist(invocation: Invocation, choices: ServerSettings, text: str) -> None:
    words = _words(text)
    if unknown := sorted(words - {*choices.allow, *choices.block}):
        raise Refusal(f"“{unknown[0]}” is on neither list, so I have changed nothing.")
    _relist(choices, {*choices.allow} - words, {*choices.block} - words)


def channel(invocation: Invocation, choices: ServerSettings, text: str) -> None:
    here = invocation.request.channel
    assert here
    others = [other for other in choices.channels if other != here]
    match plain(text).strip():
        case "add":
            choices.channels = [*others, here]
        case "remove" if others:
            choices.channels = others
        case "remove" if not choices.channels:
            raise Refusal("Games can be in any channel now. To keep them out of this one, add the others.")
        case "remove":
            raise Refusal("That would leave no channel for games. Add another one first.")
        case "any":
            choices.channels = []
        case _:
            raise Refusal("For channel, give add or remove (this channel), or any.")


def defaults(invocation: Invocation, choices: ServerSettings, text: str) -> None:
    """`text` is a game's name, and then options as its start command takes them."""
    services = invocation.job.services
    name, _, typed = " ".join(text.split()).partition(" ")
    game = game_named(invocation, name)
    _, start, rest = find_command(services.groups, f"{game.name} start {typed}")
    options = read_options(start, rest, {}, services.platform.person_named)
    if any(isinstance(value, Person) for value in options.values()):
        raise Refusal("A default cannot name a person.")
    game.describe(options)
    choices.defaults = {
        name: kept for name, kept in (choices.defaults | {game.name: options}).items() if kept
    }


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


def _relist(choices: ServerSettings, allowed: set[str], blocked: set[str]) -> None:
    if len(allowed) + len(blocked) > MOST_WORDS:
        raise Refusal(f"A server can list {MOST_WORDS} words in all, so I have changed nothing.")
    choices.allow, choices.block = tuple(sorted(allowed)), tuple(sorted(blocked))
