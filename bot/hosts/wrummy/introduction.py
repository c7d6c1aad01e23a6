"""What a new deal says under its board."""

from bot.for_games import Item, Lexicon, Line, bold, code, listed, note, typing_note
from bot.hosts.wrummy import layout
from bot.hosts.wrummy.solo import Solo
from games.wrummy import example


def introduction(solo: Solo, lexicon: Lexicon) -> list[Item]:
    goal = "play every card onto the foundations" if solo.expert else "use up the stock and the waste (W)"
    lines: list[Item] = [(f"To win, {goal}.",)]
    if solo.first:
        how = "Start a word with a foundation (F1 to F4), and go on with W or any column's bottom card."
        lines += filter(None, [(how,), _example(solo, lexicon)])
    lines += typing_note(lexicon.language.code)
    return [*lines, note("Type a word. More… has the rules, and lets you build a word card by card.")]


def _example(solo: Solo, lexicon: Lexicon) -> Line:
    # The daily is a contest, so nobody is shown a word of it.
    move = None if solo.day else example(solo.dealt, lexicon)
    if move is None:
        return _made_up_example(lexicon)
    word, piles = move.word.upper(), (move.target, *move.sources)
    cards = listed(f"{letter} on {layout.name(pile)}" for letter, pile in zip(word, piles, strict=True))
    after = f". Its last letter then starts the next word on {layout.name(move.target)}."
    return bold("Try it. "), f"{cards} spell {word}, so type ", code(move.word), after


def _made_up_example(lexicon: Lexicon) -> Line:
    """Empty if the language has no simple word to show."""
    word = lexicon.language.woker.junior_example.partition(" ")[0]
    if not word:
        return ()
    first, others = word[0].upper(), word[1:].upper()
    return (
        bold("Example. "),
        f"If F1 showed {first}, and {listed(others)} were free, you could type ",
        code(word),
        ".",
    )
