"""The commands with which moderators run their server."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.chat.events import Person, Role, action
from bot.chat.labels import label
from bot.chat.screen import Button, Form, Picker, Screen, bold, code, notice, rows_of
from bot.commands.declaration import Answer, Command, Option, identified
from bot.core.confirming import BACK_TO_SETTINGS, OFFERED, confirm_button, confirmed
from bot.core.invocation import Invocation
from bot.core.settings import settings_of
from bot.features.moderation.members import MOST_TO_PICK, token, with_token
from bot.features.settings import changes, screens
from bot.storage import erasure, names, servers
from bot.storage.rankings.standings import Board
from bot.storage.servers import ServerSettings
from games.common import Refusal

MOST_MODERATORS = 50

# Alters the settings as the text says, or else gives a question to answer first.
_Change = Callable[[Invocation, ServerSettings, str], Awaitable[Screen | None]]

# Each change, and the label of the form that asks for its text.
_CHANGES: dict[str, tuple[_Change, str]] = {
    "timezone": (changes.timezone, "A big city, or an offset such as UTC+2"),
    "language": (changes.language, "Its code or name, such as es or Spanish"),
    "allow": (changes.allow, "Words to allow"),
    "block": (changes.block, "Words to block"),
    "unlist": (changes.unlist, "Words to take off either list"),
    "words": (changes.word_choice, "all or everyday"),
    "channel": (changes.channel, "add or remove (this channel), or any"),
    "threads": (changes.threads, "Each game in a thread: on or off"),
    "guests": (changes.guests, "Guests may play: on or off"),
    "keep": (changes.keep, "Keep results for: 90 days, 1 year, forever"),
    "role": (changes.role, "Type none to stop mentioning a role"),
    "defaults": (changes.defaults, "A game and its options: wow quick timer:90"),
}


def _moderated_server(invocation: Invocation) -> str:
    return invocation.server_for("settings", in_channel=True)


async def _settings(invocation: Invocation) -> Answer:
    server = _moderated_server(invocation)
    name, text = invocation.text("change"), invocation.text("text")
    if role := invocation.options.get("role"):
        assert isinstance(role, Person)
        return await _changed(invocation, server, "role", role.name)
    if not name and text:  # Typed as timezone:London.
        name, text, *_ = *re.split(r"[\s:=]+", text.strip(), maxsplit=1), ""
        if (name := name.lower()) not in _CHANGES:
            raise Refusal(f"The settings are {', '.join(_CHANGES)}. Type /parlor settings to see them.")
    if name and not text and "text" not in invocation.request.given:
        return Form("Settings", _CHANGES[name][1], action(f"parlor settings {name}"))
    return await _changed(invocation, server, name, text)


async def _defaults(invocation: Invocation) -> Answer:
    server, game = _moderated_server(invocation), changes.game_named(invocation, invocation.text("game")).name
    if "text" in invocation.options:
        return await _changed(invocation, server, "defaults", f"{game} {invocation.text('text')}")
    settings = await settings_of(invocation.job, server)
    typed = screens.as_typed(settings.defaults.get(game, {}))
    return Form(
        f"/{game} start", "Default options, such as timer:90", action(f"parlor defaults {game}"), typed
    )


async def _keep(invocation: Invocation) -> Screen:
    return await _changed(invocation, _moderated_server(invocation), "keep", invocation.text("days"))


async def _changed(invocation: Invocation, server: str, name: str, text: str) -> Screen:
    settings = await settings_of(invocation.job, server)
    if name:
        if question := await _CHANGES[name][0](invocation, settings, text):
            return question
        await servers.save(invocation.job.connection, server, settings)
    return await screens.overview(invocation, server, settings)


async def _word_lists(invocation: Invocation) -> Screen:
    return screens.word_lists(invocation, await settings_of(invocation.job, _moderated_server(invocation)))


async def _moderator(invocation: Invocation) -> Screen:
    server, connection = _moderated_server(invocation), invocation.job.connection
    if invocation.named_moderator:
        raise Refusal("Only the server's own moderators can name others.")
    person = identified(invocation.options["person"])
    name = bold(label(person.id, person.name))
    if invocation.options.get("remove"):
        await servers.dismiss_moderator(connection, server, person.id)
        return notice(name, " is not one of my named moderators now.")
    if len(await servers.named_moderators(connection, server)) >= MOST_MODERATORS:
        raise Refusal(f"A server can name {MOST_MODERATORS} moderators. Remove one first.")
    await servers.name_moderator(connection, server, person)
    await names.keep(connection, server, {person.id: person.name})
    return notice(name, " can now run any table here, and change the settings.")


async def _reset(invocation: Invocation) -> Screen:
    server, games = _moderated_server(invocation), invocation.job.services.offered
    game = next((game for game in games if game.name == invocation.text("game").lower()), None)
    if game is None:
        which = [
            Button(f"Reset {game.title}", action(f"parlor reset {game.name}", in_place=True))
            for game in games
        ]
        return Screen(body=[("Which leaderboard?",)], buttons=rows_of([*which, BACK_TO_SETTINGS]))
    if not confirmed(invocation):
        return notice(
            f"This erases everyone's {game.title} results and ratings here, and cannot be undone.",
            buttons=[BACK_TO_SETTINGS, confirm_button(invocation, "Erase them", f"parlor reset {game.name}")],
        )
    await erasure.erase_results(invocation.job.connection, server, game.name, invocation.job.now)
    return notice(f"The {game.title} leaderboard is empty now.")


async def _unrank(invocation: Invocation) -> Screen:
    """Takes one person off every leaderboard of the server. Someone who is banned cannot be mentioned, so
    with nobody named it offers the leaders."""
    server, connection = _moderated_server(invocation), invocation.job.connection
    if "person" in invocation.options:
        wanted = token(identified(invocation.options["person"]).id)
    elif not (wanted := invocation.text("text") or invocation.text("who")):
        return await _leaders(invocation, server)
    if (person := with_token(wanted, await names.everyone(connection, server))) is None:
        raise Refusal("That person is on no leaderboard here.")
    # Labelled among the leaders, so that they have the tag that the menu gave them.
    beside_leaders = await _best(invocation, server) | {person.id: person.name}
    name = bold((await names.labelled(connection, server, beside_leaders))[person.id])
    if not confirmed(invocation):
        return notice(
            "This erases the results, ratings and records of ",
            name,
            " in every game and contest here, and cannot be undone.",
            buttons=[
                BACK_TO_SETTINGS,
                confirm_button(invocation, "Erase them", f"parlor unrank-now who:{wanted}"),
            ],
        )
    invocation.about, invocation.logged_options = person, ""
    await erasure.erase_player(connection, invocation.job.tables, server, person.id, invocation.job.now)
    return notice(name, " is off this server's leaderboards now.")


async def _best(invocation: Invocation, server: str) -> dict[str, str]:
    """The names of the leaders of every game, by id."""
    connection, games = invocation.job.connection, invocation.job.services.offered
    rows = [row for game in games for row in await Board(server, game.name).top(connection, MOST_TO_PICK)]
    return dict(
        [*{row.person: row.name for row in sorted(rows, key=lambda row: row.rank)}.items()][:MOST_TO_PICK]
    )


async def _leaders(invocation: Invocation, server: str) -> Screen:
    if not (best := await _best(invocation, server)):
        raise Refusal("Nobody is on a leaderboard here.")
    shown = await names.labelled(invocation.job.connection, server, best)
    options = tuple((token(person), text) for person, text in shown.items())
    return Screen(
        body=[
            (
                "Who is to come off the leaderboards? For anyone not offered, type ",
                code("/parlor unrank @name"),
                ".",
            )
        ],
        picker=Picker("Pick a player", action("parlor unrank-now", in_place=True), options),
    )


_GAME = Option("game", "Which game.", "word")
_TEXT = Option("text", "The zone, the words, or a game and its options.", "text")
_COMMANDS = [
    Command(
        "settings",
        "Moderators: schedules, default options, time zone, channels, words and leaderboards.",
        _settings,
        [
            Option("change", "What to change. Leave it out to see everything.", "choice", list(_CHANGES)),
            _TEXT,
            Option("role", "The role to mention when game night begins.", "role"),
        ],
        opens_screen=True,
    ),
    Command(
        "moderator",
        "Moderators: let someone run tables and change settings.",
        _moderator,
        [Option("person", "Whom.", "person", required=True), Option("remove", "Take that back.", "flag")],
    ),
    Command(
        "unrank",
        "Moderators: take one person off the leaderboards.",
        _unrank,
        [Option("person", "Whom. Leave it out to pick from the leaders.", "person")],
        opens_screen=True,
    ),
    Command(
        "unrank-now",
        "Answer the question whom to take off.",
        _unrank,
        [Option("who", "The person, as a button names them.", "word"), OFFERED, _TEXT],
        listed=False,
    ),
    Command(
        "word-lists", "See every allowed and blocked word.", _word_lists, listed=False, opens_screen=True
    ),
    Command(
        "keep-now",
        "Answer the question whether to erase old results.",
        _keep,
        [Option("days", "How long to keep them.", "number", required=True), OFFERED],
        listed=False,
    ),
    Command("defaults", "Set a game's default options.", _defaults, [_GAME, _TEXT], listed=False),
    Command("reset", "Empty a leaderboard.", _reset, [_GAME, OFFERED], listed=False, opens_screen=True),
]
COMMANDS = [replace(command, needs=Role.MODERATOR) for command in _COMMANDS]
