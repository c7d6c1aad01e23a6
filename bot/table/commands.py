"""The commands that every group game has."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from bot.chat.events import ANYONE, Role
from bot.chat.screen import Screen
from bot.commands.declaration import Answer, Command, Option
from bot.core.game import GroupGame
from bot.core.invocation import Invocation
from bot.rankings.leaderboard import leaderboard_command
from bot.table import lobby, menus, running
from games.common import Level

_Game = GroupGame[Any]
_ALIASES = {
    "start": ("play", "new"),
    "go": ("begin",),
    "leave": ("quit", "exit"),
    "stop": ("end", "cancel"),
    "status": ("score", "scores"),
}


def table_commands(game: _Game) -> list[Command]:
    labels = {"start": f"Start {game.title}", "rules": f"{game.title} rules"}

    def command(
        name: str,
        run: Callable[[_Game, Invocation], Awaitable[Answer]],
        text: str,
        *options: Option,
        listed: bool = True,
    ) -> Command:
        return Command(
            name,
            text,
            partial(run, game),
            options,
            listed,
            aliases=_ALIASES.get(name, ()),
            needs=ANYONE if name in ("leave", "rules") else Role.OUTSIDER,
            on_help=labels.get(name, ""),
            on_home=labels[name] if name == "rules" else "",
        )

    level = Option(
        "level", "How well it plays. The default is medium.", "choice", [level.value for level in Level]
    )
    question = Option("number", "Which question. Leave it out for all of them.", "number", least=1)
    at_start = {option.name: option for option in game.start_options}
    at_start |= {option.name: option for option in game.seat_options if option.name not in at_start}
    commands = [
        command("start", lobby.start, "Open a lobby in this channel.", *at_start.values()),
        command("options", menus.options, "See or change the lobby's options.", *game.start_options),
        command("join", lobby.join, "Take a seat.", *game.seat_options),
        command("bot", lobby.bot, "Seat a computer player.", level, *game.seat_options),
        command("go", lobby.go, "Begin the game."),
        command("leave", lobby.leave, "Leave your game. Come back and your score is still there."),
        command(
            "kick",
            lobby.kick,
            "Remove a player.",
            Option("player", "Whom. Leave it out to pick from a list.", "person"),
        ),
        command("pause", running.pause, "Pause at the next break, for up to 30 minutes."),
        command("resume", running.resume, "Carry on after a pause."),
        command("stop", running.stop, "End the game. Unless the other players agree, you are placed last."),
        command("status", running.status, "See the scores, and your own words."),
        command("rules", _rules, "Learn the game."),
        leaderboard_command(game),
        command(
            "words",
            running.words,
            "Open the form for words.",
            Option("text", "The words.", "text"),
            listed=False,
        ),
        command("done", running.done, "Say that you have finished writing.", listed=False),
        command(
            "choose",
            menus.choose,
            "Pick an option's value from a menu.",
            Option("option", "Which option.", "choice", [o.name for o in game.start_options], required=True),
            Option("text", "Its value.", "text"),
            listed=False,
        ),
        command("yes", partial(running.vote, agrees=True), "Agree, in a vote.", question, listed=False),
        command("no", partial(running.vote, agrees=False), "Object, in a vote.", question, listed=False),
        command("skip", running.skip, "End the break early.", listed=False),
        command("rematch", lobby.rematch, "Open a lobby like the last one.", listed=False),
    ]
    needed = {"bot": game.has_computers, "options": game.start_options, "choose": game.start_options}
    return [each for each in commands if needed.get(each.name, True)]


async def _rules(game: _Game, _invocation: Invocation) -> Screen:
    return game.rules()
