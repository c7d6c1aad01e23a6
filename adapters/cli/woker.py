"""The commands for people who play WOKER with real cards."""

from typing import Annotated

import typer

from adapters.cli.streams import AsJson, input_lines, report
from adapters.cli.words import LanguageCode
from adapters.terminal.escapes import printable
from bot.chat.screen import Styled
from bot.hosts.woker.hands import sums
from games import woker
from games.common import Refusal
from games.woker.deck import HAND_SIZE
from games.woker.scoring import objection
from games.words.language import DEFAULT, own_or_standard
from games.words.lexicon import Flaw, Lexicon

Community = Annotated[
    str, typer.Option(metavar="CARDS", help="Hold 'em's community cards. CARDS is then the five hole cards.")
]
Weekly = Annotated[str, typer.Option(metavar="WORD,WORD", help="The words that score double this week.")]


def score(
    context: typer.Context,
    cards: Annotated[str, typer.Argument(metavar="CARDS", help="Such as PLANETSQV. A ? is a joker.")],
    typed: Annotated[list[str] | None, typer.Argument(metavar="WORD")] = None,
    community: Community = "",
    weekly: Weekly = "",
    language: LanguageCode = DEFAULT,
    as_json: AsJson = False,
) -> None:
    """Score a WOKER tally hand."""
    rest = list(typed or ())
    if len(cards) == 1:  # The cards were typed apart, without quotes.
        while rest and len(rest[0]) == 1:
            cards += rest.pop(0)
    rules = _Rules(context, community, weekly, language)
    held = rules.hand(cards)
    words = [word for text in rest for word in rules.lexicon.entries(text) or text.split()]
    play = woker.score(
        held, words, rules.lexicon, rules.options, community=rules.community, weekly=rules.weekly
    )
    rules.report(held, play, as_json=as_json)


def solve(
    context: typer.Context,
    hands: Annotated[
        list[str] | None,
        typer.Argument(metavar="CARDS", help="By default, one hand on each line of standard input."),
    ] = None,
    community: Community = "",
    weekly: Weekly = "",
    familiar: Annotated[bool, typer.Option("--familiar", help="Use only familiar, polite words.")] = False,
    language: LanguageCode = DEFAULT,
    as_json: AsJson = False,
) -> None:
    """Find the best play of WOKER tally hands."""
    if hands and all(len(hand) == 1 for hand in hands):  # One hand, typed apart without quotes.
        hands = ["".join(hands)]
    rules = _Rules(context, community, weekly, language)
    for cards in hands or filter(str.strip, input_lines()):
        held = rules.hand(cards)
        play = woker.solve(
            held,
            rules.lexicon,
            rules.options,
            community=rules.community,
            weekly=rules.weekly,
            level=woker.FAMILIAR if familiar else None,
        )
        rules.report(held, play, as_json=as_json)


class _Rules:
    """What every hand of one command shares."""

    def __init__(self, context: typer.Context, community: str, weekly: str, language: str) -> None:
        self.lexicon: Lexicon = context.obj.words.lexicon(language)
        self.options = woker.Options(
            deck=own_or_standard(context.obj.woker.deck, woker.deck_of, self.lexicon.language)
        )
        self.community = woker.parse_cards(community, self.options.deck)
        self.weekly = self.lexicon.entries(weekly)
        for word in self.weekly:
            if reason := objection(word, self.lexicon, self.options):
                raise Refusal(f"--weekly cannot have {_repeated(word, reason)}: {reason}.")

    def hand(self, text: str) -> str:
        cards = woker.parse_cards(text, self.options.deck)
        most = HAND_SIZE - len(self.community)
        if not 1 <= len(cards) <= most:
            beside = f" beside {len(self.community)} community cards" if self.community else ""
            raise Refusal(
                f"A hand has up to {HAND_SIZE} cards in all, and this one has {len(cards)}{beside}."
            )
        return cards

    def report(self, cards: str, play: woker.Play, *, as_json: bool) -> None:
        record = {
            "cards": cards.upper(),
            "score": play.score,
            "words": [word.word for word in play.words],
            "unused": play.unused.upper(),
            "refused": [entry.word for entry in play.refused],
            "spare": play.spare,
        }
        parts = (
            span.text if isinstance(span, Styled) else str(span)
            for span in sums(play, self.lexicon, masked=False)
        )
        lines = [f"{cards.upper()} scores {play.score}: {''.join(parts)}"]
        lines += [f"  {_repeated(entry.word, entry.reason)}: {entry.reason}" for entry in play.refused]
        lines += [f"  {word}: its cards score more in other words" for word in play.spare]
        report(record, "\n".join(lines), as_json=as_json)


def _repeated(word: str, reason: str) -> str:
    return "•••" if reason == Flaw.SLUR else printable(word)
