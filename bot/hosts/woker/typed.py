"""Reads an exchange or a bet as people type it."""

import re

from bot.for_games import Language, Lexicon, Refusal, plain
from games.woker import JOKER, Choices, Move
from games.woker.deck import lacking, remove, spaced

_KEEP = re.compile(
    r"(?:keep|hold|stand|stay|stick)(?: (?:them|it|all|everything|pat|my|hand|cards))*"
    r"|no|none|nothing|nope|no thanks|pass|skip|done|ok|okay|0"
)
_SWAP = re.compile(r"(?:exchange|swap|discard|change|trade|drop|draw|toss|replace)(?: |$)")
_FILLER = re.compile(r"\b(?:and|the|my|please|pls)\b")
_MOVES = {
    Move.CHECK: r"check|pass",
    Move.FOLD: r"fold",
    Move.ALL_IN: r"(?:go |bet |raise )?all ?in|shove",
    Move.CALL: r"call(?: (?P<amount>[0-9]{1,9}))?",
    Move.RAISE: r"(?:(?:re ?)?raise|bet)? ?(?:to |(?P<by>by ))?(?P<amount>[0-9]{1,9})?(?: chips?)?",
}


def words(text: str, keep: str = "") -> str:
    """Lower case, and single spaces in place of the marks around words. `keep` is as for `plain`."""
    return " ".join(re.findall(r"[^\W_]+|\?", plain(text, keep)))


def is_bet(text: str) -> bool:
    said = words(text)
    return said != "pass" and said[:1].isalpha() and any(re.fullmatch(move, said) for move in _MOVES.values())


def is_order(text: str) -> bool:
    """Whether it says in so many words to exchange or to keep, and so is no attempt at words."""
    said = words(text)
    return bool(_KEEP.fullmatch(said) or _SWAP.match(said) or said.startswith("keep "))


def doubtful(text: str, letters: str) -> str:
    """The cards in a message that looks like words sent early, or a puzzled `?`. Else nothing."""
    if words(text) in (JOKER, "and"):
        return "".join(sorted(words(text)))
    named = _named(text, letters)
    return "".join(sorted("".join(named))) if all(len(w) > 1 and w.isalpha() for w in named) else ""


def are_words(text: str, lexicon: Lexicon) -> bool:
    return all(word == JOKER or word in lexicon for word in _named(text, lexicon.letters))


def _named(text: str, letters: str) -> list[str]:
    return [
        word for word in words(text, letters).split() if word not in ("and", "joker", "wild", "please", "pls")
    ]


def respelt(text: str, held: str, language: Language) -> str:
    """Reads ae as Ä for someone who holds an Ä, unless it could be their A and their E."""
    for letter, pair in language.typed_as.items():
        if letter in held and lacking(held, pair):
            text = re.sub(re.escape(pair), letter, text, flags=re.IGNORECASE)
    return text


def discards(text: str, held: str, letters: str) -> str:
    """The cards to give up: `q v`, `swap q and v`, `keep`, or `keep planets` for all but those."""
    said = words(text, letters)
    if _KEEP.fullmatch(said):
        return ""
    keeping = said.startswith("keep ")
    said = said[swap.end() :] if (swap := _SWAP.match(said)) else said.removeprefix("keep ")
    said = re.sub(r"\b(?:joker|wild)\b", JOKER, said)
    said = re.sub(rf"(?<=[{letters}])[2-9]\b|(?<=\? )[2-9]\b", "", said)  # A menu's second E is e2.
    # Sorted, so that an answer which repeats them does not spell a rude word back.
    cards = "".join(sorted((_FILLER.sub("", said).strip() or said).replace(" ", "")))
    if not re.fullmatch(rf"[{letters}?]+", cards):
        raise Refusal(f"Name the cards to exchange by their letters, or say keep. Yours are {spaced(held)}.")
    return _all_but(cards, held, spelling=max(map(len, said.split())) > 2) if keeping else cards


def _all_but(kept: str, held: str, *, spelling: bool) -> str:
    """`keep dead` with one D keeps that D. If the cards are `spelling` a word, jokers fill its gaps."""
    rest = remove(held, kept)
    short = lacking(held, kept)
    absent = [card for card in short if card not in held]
    jokers = min(len(short), rest.count(JOKER)) if spelling else 0
    if len(absent) > jokers:
        missing = spaced("".join(dict.fromkeys(absent))[:9])
        raise Refusal(f"You have no {missing} to keep. Your cards are {spaced(held)}.")
    return remove(rest, JOKER * jokers)


def bet(text: str, choices: Choices, highest: int) -> tuple[Move, int]:
    """The move, and for a raise the whole bet. `highest` is the bet to beat."""
    said = words(text).removeprefix("i ").removesuffix(" ?")
    if re.search(r"[0-9][.,][0-9]|(?<!\w)-[0-9]", text):
        raise Refusal("A bet is a whole number of chips.")
    for move, pattern in _MOVES.items():
        if not (found := re.fullmatch(pattern, said)):
            continue
        amount = found.groupdict().get("amount")
        if move is Move.CALL and amount and choices.call and int(amount) not in (choices.call, highest):
            raise Refusal(f"A call costs {choices.call}. Say call, or raise and the amount.")
        if move is not Move.RAISE or (amount is None and move not in choices.moves):
            return move, 0
        if amount is None:
            raise Refusal(f"Say how much, from {choices.least} to {choices.most}: raise {choices.least}.")
        return move, int(amount) + (highest if found["by"] else 0)
    raise Refusal("It is your turn to bet, and words come later. Say check, call, raise 20, all in or fold.")
