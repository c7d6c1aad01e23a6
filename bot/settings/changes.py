"""What a moderator can change. Each change checks what was typed, and alters the server's choices."""

from typing import Any

from bot.events import Person
from bot.parsing import find_command, read_options
from bot.phrases import listed
from bot.storage.servers import Choices
from bot.table.game import GroupGame, group_games
from bot.turn import Turn
from bot.when import read_zone
from games.common import Refusal
from games.words.typed import entries, plain

MOST_WORDS = 500  # Allowed and blocked together.


def timezone(turn: Turn, choices: Choices, text: str) -> None:
    choices.timezone = read_zone(text)


def allow(turn: Turn, choices: Choices, text: str) -> None:
    words = _words(text)
    if any(map(turn.work.house.lexicon.hides_slur, words)):
        raise Refusal("A slur cannot be allowed, so I have changed nothing.")
    _relist(choices, {*choices.allow} | words, {*choices.block} - words)


def block(turn: Turn, choices: Choices, text: str) -> None:
    words = _words(text)
    _relist(choices, {*choices.allow} - words, {*choices.block} | words)


def unlist(turn: Turn, choices: Choices, text: str) -> None:
    words = _words(text)
    if unknown := sorted(words - {*choices.allow, *choices.block}):
        raise Refusal(f"“{unknown[0]}” is on neither list, so I have changed nothing.")
    _relist(choices, {*choices.allow} - words, {*choices.block} - words)


def channel(turn: Turn, choices: Choices, text: str) -> None:
    here = turn.request.channel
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


def defaults(turn: Turn, choices: Choices, text: str) -> None:
    """`text` is a game's name, and then options as its start command takes them."""
    house = turn.work.house
    name, _, typed = " ".join(text.split()).partition(" ")
    game = game_named(turn, name)
    _, start, rest = find_command(house.groups, f"{game.name} start {typed}")
    options = read_options(start, rest, {}, house.courier.person_named)
    if any(isinstance(value, Person) for value in options.values()):
        raise Refusal("A default cannot name a person.")
    game.describe(options)
    choices.defaults = {
        name: kept for name, kept in (choices.defaults | {game.name: options}).items() if kept
    }


def with_options(turn: Turn) -> list[GroupGame[Any]]:
    """The games that can have defaults."""
    return [game for game in group_games(turn.work.house.offered) if game.start_options]


def game_named(turn: Turn, name: str) -> GroupGame[Any]:
    games = {game.name: game for game in with_options(turn)}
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


def _relist(choices: Choices, allowed: set[str], blocked: set[str]) -> None:
    if len(allowed) + len(blocked) > MOST_WORDS:
        raise Refusal(f"A server can list {MOST_WORDS} words in all, so I have changed nothing.")
    choices.allow, choices.block = tuple(sorted(allowed)), tuple(sorted(blocked))
