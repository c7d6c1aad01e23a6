"""How to play, and the two-letter list."""

from itertools import groupby

from bot.for_games import Button, Invocation, OpenTable, Screen, action, bold, code, note, settings
from bot.hosts.wrummy.solo import Solo, own_table
from games.wrummy import two_letter_words

_RULES = Screen(
    "How to play Wrummy",
    [
        (
            bold("Win. "),
            "Use up the stock and the waste (W). In expert, get every card onto the foundations.",
        ),
        (
            bold("Foundations. "),
            "Start a word with the card on F1 to F4, and go on with free cards: the bottom of any column, "
            "or the waste. Its last letter starts the next word there. Two letters are enough.",
        ),
        (
            bold("Columns. "),
            "Add free cards, or another column's whole stack, so that the face-up cards read down as a word. "
            "They leave again from the bottom. An empty column takes a rare letter (*) or a wild (?), or a "
            "word that starts with one.",
        ),
        (
            bold("Draw. "),
            "Three cards go onto the waste, and only the top one is free. "
            "Go through the stock as often as you like.",
        ),
        (
            bold("Moving. "),
            "Type ",
            code("cat"),
            ", or ",
            code("cat f2"),
            " to say where, or ",
            code("w to 5"),
            " for one card. I play a word the best way that I can see, and you may change that at no cost. "
            "Or choose a pile (in chat, under More…) and build card by card, using cards as they turn up. "
            "Taking a word back after seeing a hidden card is a peek.",
        ),
        (
            bold("Hints. "),
            "Every deal can be won from its start, but a move can spoil that. A hint is the next move of a "
            "win that I have found. I may find none, above all in expert.",
        ),
        note(
            "Commands start with a !: ",
            code("!d"),
            " or just ",
            code("d"),
            " draws, ",
            code("!next"),
            " draws until something plays, and there are ",
            code("!undo"),
            " and ",
            code("!hint"),
            ".",
        ),
    ],
    [[Button("2-letter words", action("wrummy twos")), Button("Commands", action("wrummy help"))]],
)


async def rules(_invocation: Invocation) -> Screen:
    return _RULES


async def twos(invocation: Invocation) -> Screen:
    table = await own_table(invocation)
    lexicon = (
        OpenTable[Solo](invocation.job, table).lexicon
        if table
        else await settings.lexicon(invocation.job, invocation.request.server)
    )
    words = two_letter_words(lexicon)
    lines = [
        (bold(first.upper()), f" {' '.join(group)}") for first, group in groupby(words, lambda word: word[0])
    ]
    return Screen(
        "Two-letter words", lines, [[Button("Show board", action("wrummy board"))]] if table else ()
    )
