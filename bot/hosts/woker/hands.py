"""One hand in words and pictures: its cards, and how its score adds up. Nothing here needs a table."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from bot.for_games import (
    Card,
    Cards,
    Flaw,
    Item,
    Lexicon,
    Line,
    Pile,
    bold,
    counted,
    joined,
    listed,
    note,
    shown,
)
from games.woker import JOKER, Deck, Options, Play, View, deck_of, score
from games.woker.deck import spaced
from games.woker.scoring import Word
from games.woker.views import Own
lazy from bot.for_games import MISTAKE, list_limit_lines

BACK = Card("", "back")
_GAP = Card("", "gap")


def own(view: View) -> Own:
    assert view.own is not None
    return view.own


def in_brief(view: View) -> str:
    """All the cards that the viewer can use, short enough for a form's title."""
    return " + ".join(spaced(cards) for cards in (own(view).cards, view.community) if cards)


def cards(view: View, lexicon: Lexicon) -> list[Item]:
    """The viewer's cards, what they are worth, and the words that score double. It starts with `held`."""
    joker = [note("A ? is any letter.")] if JOKER in own(view).cards + view.community else []
    return [*held(view), *joker, *doubles(view, lexicon)]


def held(view: View) -> list[Item]:
    """The lines that `picture` takes the place of."""
    return [("Your cards: ", bold(spaced(own(view).cards))), *community(view.community), note(_worth(view))]


def _worth(view: View) -> str:
    """`Points: Q 6, V 4, the rest 1.`"""
    points = {card: view.options.deck.points[card] for card in own(view).cards + view.community}
    least = min(points.values())
    dear = sorted((card for card in points if points[card] > least), key=lambda card: -points[card])
    if not dear:
        return f"Points: {least} for each card."
    return f"Points: {', '.join(f'{card.upper()} {points[card]}' for card in dear)}, the rest {least}."


def community(cards: str) -> list[Line]:
    return [("Community: ", bold(spaced(cards)))] if cards else []


def doubles(view: View, lexicon: Lexicon) -> list[Item]:
    return [note(f"Double this week: {written(view.weekly, lexicon)}.")] if view.weekly else []


def written(inoffensive: Iterable[str], lexicon: Lexicon) -> str:
    """A list of words such as the week's, each with its accents."""
    return ", ".join(map(lexicon.written, inoffensive))


def faces(cards: str, deck: Deck) -> tuple[Card, ...]:
    points = deck.points
    return tuple(
        Card(card.upper(), "wild" if card == JOKER else "plain", str(points[card])) for card in cards
    )


def picture(view: View) -> Cards:
    rows = [
        (label, cards)
        for label, cards in (("Your cards", own(view).cards), ("Community", view.community))
        if cards
    ]
    return Cards(
        "".join(f"{label}: {spaced(cards)}. " for label, cards in rows) + _worth(view),
        tuple(Pile(label, faces(cards, view.options.deck)) for label, cards in rows),
    )


def laid_out(play: Play, deck: Deck, lexicon: Lexicon) -> tuple[Card, ...]:
    """Each word with a gap after it, and then the unused cards in red. A rude word lies face down."""
    groups = [
        faces(word.cards, deck) if _is_polite(word, lexicon) else (BACK,) * len(word.cards)
        for word in play.words
    ]
    groups.append(tuple(replace(card, colour="red") for card in faces(play.unused, deck)))
    return tuple(card for group in groups if group for card in (_GAP, *group))[1:]


def words(play: Play, lexicon: Lexicon) -> str:
    return ", ".join(shown(word.word, lexicon) for word in play.words) or "no words"


def sums(play: Play, lexicon: Lexicon, *, masked: bool = True) -> Line:
    """Every part of a score: `planets 8 +3 for length · unused Q V -10`. Rude words are `masked`."""
    parts = [_word_sum(word, lexicon, masked=masked) for word in play.words]
    if play.every_card:
        parts.append((f"every card +{play.every_card}",))
    if play.unused:
        unused = spaced(play.unused)
        parts.append((f"unused {unused} -{play.penalty}" if play.penalty else f"{unused} left over",))
    return joined(parts, " · ")


def receipt(view: View, lexicon: Lexicon, latest: Collection[str] | None = None) -> list[Item]:
    """The best play in the words sent so far, how it adds up, and why any word is left out.

    Given the entries of the `latest` message, it explains only those, so that no old mistake is repeated.
    """
    mine = own(view)
    play = mine.play or Play()
    lines = list_limit_lines(mine.written, view.options.writing_seconds)
    total = counted(play.score, "point")
    if play.words:
        lines.append(("✅ ", bold(total), ": ", *sums(play, lexicon)))
    else:
        lines.append(("No words yet, so ", bold(total), "."))
    refused = defaultdict(list)
    for entry in play.refused:
        if latest is None or entry.word in latest:
            word = "•••" if entry.reason == Flaw.SLUR else shown(entry.word, lexicon)
            refused[entry.reason].append(word)
    lines += [(MISTAKE, ", ".join(entries), f": {reason}") for reason, entries in refused.items()]
    if spare := [shown(word, lexicon) for word in play.spare if latest is None or word in latest]:
        lines.append(note(f"No cards are left for {listed(spare)}: this play scores most."))
    return lines


def best_line(best: Play, play: Play | None, lexicon: Lexicon) -> Line:
    """How a play, if one was made, compares with the best in familiar words."""
    if not best.words:
        return ("💡 Those cards held no familiar word.",)
    if play and play.rank == best.rank:
        return ("🌟 No play in familiar words beats yours.",)
    if play and play.rank > best.rank:
        return (f"🌟 You beat the best play in familiar words: {words(best, lexicon)} for {best.score}.",)
    return "💡 Best play in familiar words: ", bold(words(best, lexicon)), f" for {best.score}."


def example(options: Options, lexicon: Lexicon) -> list[Item]:
    """A hand played well, for a newcomer, if the language has one."""
    examples, standard = lexicon.language.woker, deck_of(lexicon.language)
    made = (examples.junior_example if options.junior else examples.example).split()
    if not (held := "".join(made)):
        return []
    play = score(held, made, lexicon, replace(options, deck=standard))
    parts = [f"{sum(word.points for word in play.words)} for the cards"]
    parts += [f"{word.bonus} for a long word" for word in play.words if word.bonus]
    parts.append(f"{play.every_card} for using them all")
    lead = "Example" if options.deck == standard else "Example, with the standard deck"
    plays = listed(map(lexicon.written, made))
    return [note(f"{lead}: {spaced(held)} makes {plays}. That scores {play.score}: {listed(parts)}.")]


def _word_sum(word: Word, lexicon: Lexicon, *, masked: bool) -> Line:
    in_full = lexicon.written(word.word)
    name = shown(word.word, lexicon) if masked else in_full
    laid = f" ({word.cards.upper()})" if JOKER in word.cards and name == in_full else ""
    bonus = f" +{word.bonus} for length" if word.bonus else ""
    return bold(name), f"{laid} {word.points}{' ×2' if word.doubled else ''}{bonus}"


def _is_polite(word: Word, lexicon: Lexicon) -> bool:
    return shown(word.word, lexicon) == lexicon.written(word.word)
