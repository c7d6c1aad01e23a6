"""The commands that play a game of Wrummy, once it has been dealt."""

from functools import partial

from bot.for_games import ANYONE, Command, Invocation, Option
from bot.hosts.wrummy import moves, rules

_REST = [Option("text", "The rest of the move.", "text")]
_NOTATION = {
    "draw": "Draw three cards.",
    "d": "Draw three cards.",
    "next": "Draw until something plays.",
    "undo": "Undo the last move, or several.",
    "hint": "Get a move that keeps a win in reach.",
    "build": "Build a word on a pile, card by card.",
    "lay": "Add a pile's card to that word.",
    "back": "Take that word back.",
}
_ASK = Option("ask", "What to ask under it.", "choice", ("more", "ways", "columns", "resign"))

LISTED: list[Command[Invocation]] = [
    Command(
        "resign",
        "Give up your game.",
        partial(moves.play_command, "resign"),
        aliases=("quit", "leave", "exit", "end", "stop", "cancel"),
        needs=ANYONE,
    ),
    Command(
        "rules", "Learn the game.", rules.rules, needs=ANYONE, on_help="Wrummy rules", on_home="Wrummy rules"
    ),
]
UNLISTED: list[Command[Invocation]] = [
    *(
        Command(name, text, partial(moves.play_command, name), _REST, False)
        for name, text in _NOTATION.items()
    ),
    Command("finish", "Play the word that you are building.", moves.finish, _REST, False, aliases=("done",)),
    Command("way", "Play your last word another way, at no cost.", moves.way, _REST, listed=False),
    Command("ways", "List the other ways to play your last word.", partial(moves.ask, "ways"), listed=False),
    Command("text", "Show boards as text only.", partial(moves.show_as, True), listed=False),
    Command("pictures", "Show boards as pictures again.", partial(moves.show_as, False), listed=False),
    Command("twos", "List the two-letter words.", rules.twos, listed=False, needs=ANYONE),
    Command("board", "Show the board.", moves.board, [_ASK], listed=False),
    Command("move", "Make any move, or open the form for one.", moves.move, _REST, listed=False),
]
