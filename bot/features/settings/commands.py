"""The commands with which moderators run their server."""

import re

from bot.chat.events import action
from bot.chat.screen import Button, Form, Screen, bold, notice, rows_of
from bot.commands.declaration import Answer, Command, NeedsServer, Option, identified
from bot.core.confirming import OFFERED, confirm_button, confirmed
from bot.core.invocation import Invocation
from bot.core.settings import settings_of
from bot.features.settings import changes, screens
from bot.storage import erasure, servers
from games.common import Refusal

MOST_MODERATORS = 50

# Each change, and the label of the form that asks for its text.
_CHANGES = {
    "timezone": (changes.timezone, "A big city, or an offset such as UTC+2"),
    "allow": (changes.allow, "Words to allow"),
    "block": (changes.block, "Words to block"),
    "unlist": (changes.unlist, "Words to take off either list"),
    "channel": (changes.channel, "add or remove (this channel), or any"),
    "defaults": (changes.defaults, "A game and its options: wow quick timer:90"),
}


def _moderated_server(invocation: Invocation) -> str:
    if invocation.request.server is None or invocation.request.channel is None:
        raise NeedsServer("settings")
    if not invocation.request.moderator:
        raise Refusal("Only a moderator can do that.")
    return invocation.request.server


async def _settings(invocation: Invocation) -> Answer:
    server = _moderated_server(invocation)
    name, text = invocation.text("change"), invocation.text("text")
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
    choices = await settings_of(invocation.job, server)
    typed = screens.as_typed(choices.defaults.get(game, {}))
    return Form(
        f"/{game} start", "Default options, such as timer:90", action(f"parlor defaults {game}"), typed
    )


async def _changed(invocation: Invocation, server: str, name: str, text: str) -> Screen:
    choices = await settings_of(invocation.job, server)
    if name:
        _CHANGES[name][0](invocation, choices, text)
        await servers.save(invocation.job.connection, server, choices)
    return await screens.overview(invocation, server, choices)


async def _moderator(invocation: Invocation) -> Screen:
    server, connection = _moderated_server(invocation), invocation.job.connection
    if invocation.named_moderator:
        raise Refusal("Only the server's own moderators can name others.")
    person = identified(invocation.options["person"])
    if invocation.options.get("remove"):
        await servers.dismiss_moderator(connection, server, person.id)
        return notice(bold(person.name), " is not one of my named moderators now.")
    if len(await servers.named_moderators(connection, server)) >= MOST_MODERATORS:
        raise Refusal(f"A server can name {MOST_MODERATORS} moderators. Remove one first.")
    await servers.name_moderator(connection, server, person)
    return notice(bold(person.name), " can now run any table here, and change the settings.")


async def _reset(invocation: Invocation) -> Screen:
    server, games = _moderated_server(invocation), invocation.job.services.offered
    back = Button("Cancel", action("parlor settings", in_place=True))
    game = next((game for game in games if game.name == invocation.text("game").lower()), None)
    if game is None:
        which = [
            Button(f"Reset {game.title}", action(f"parlor reset {game.name}", in_place=True))
            for game in games
        ]
        return Screen(body=[("Which leaderboard?",)], buttons=rows_of([*which, back]))
    if not confirmed(invocation):
        return notice(
            f"This erases everyone's {game.title} results and ratings here, and cannot be undone.",
            buttons=[back, confirm_button(invocation, "Erase them", f"parlor reset {game.name}")],
        )
    await erasure.erase_results(invocation.job.connection, server, game.name)
    return notice(f"The {game.title} leaderboard is empty now.")


_GAME = Option("game", "Which game.", "word")
_TEXT = Option("text", "The zone, the words, or a game and its options.", "text")
COMMANDS = [
    Command(
        "settings",
        "Moderators: default options, time zone, channels, words and leaderboards.",
        _settings,
        [
            Option("change", "What to change. Leave it out to see everything.", "choice", list(_CHANGES)),
            _TEXT,
        ],
    ),
    Command(
        "moderator",
        "Moderators: let someone run tables and change settings.",
        _moderator,
        [Option("person", "Whom.", "person", required=True), Option("remove", "Take that back.", "flag")],
    ),
    Command("defaults", "Set a game's default options.", _defaults, [_GAME, _TEXT], listed=False),
    Command("reset", "Empty a leaderboard.", _reset, [_GAME, OFFERED], listed=False),
]
