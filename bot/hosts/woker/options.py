"""WOKER's options, from the command to the rules."""

from collections.abc import Mapping

from bot.for_games import (
    LANGUAGE,
    WORDS,
    Option,
    Refusal,
    Value,
    counted,
    describe_words,
    language_of,
    own_or_standard,
)
from games.woker import Deck, Options, Variant, deck_of
from games.woker.options import LONGEST_SECONDS, MOST_HANDS, WRITING_SECONDS

TITLES = {
    Variant.DRAW: "Draw",
    Variant.STUD: "Stud",
    Variant.HOLDEM: "Hold 'em",
    Variant.JUNIOR_6: "Jr. 6",
    Variant.JUNIOR_9: "Jr. 9",
}
PARTNER = Option("partner", "Share a hand with this person, as a team of two.", "person")
START = (
    Option(
        "variant",
        "Draw (the default), Stud, Hold 'em, or Jr. for children with 6 or 9 cards.",
        "choice",
        [variant.value for variant in Variant],
    ),
    Option("betting", "Bet play chips on each hand, instead of keeping a tally.", "flag", opposite="tally"),
    Option(
        "hands",
        f"Play this many hands. The default is {MOST_HANDS}.",
        "number",
        least=1,
        most=MOST_HANDS,
        aliases=("rounds",),
    ),
    Option(
        "timer",
        f"Seconds for words in each hand. The default is {WRITING_SECONDS}.",
        "number",
        least=WRITING_SECONDS,
        most=LONGEST_SECONDS,
        aliases=("time", "seconds"),
        in_seconds=True,
    ),
    Option("teams", "Pair people up in the order that they join.", "flag"),
    WORDS,
    LANGUAGE,
    Option("abbreviations", "Abbreviations count as words.", "flag"),
    Option("names", "Proper names count as words.", "flag", aliases=("proper names",)),
)


def read(options: Mapping[str, Value], deck: Deck) -> Options:
    chosen = Options(
        variant=Variant(str(options.get("variant", Variant.DRAW))),
        betting=bool(options.get("betting")),
        hands=int(str(options.get("hands", MOST_HANDS))),
        seconds=int(str(options.get("timer", WRITING_SECONDS))),
        abbreviations=bool(options.get("abbreviations")),
        names=bool(options.get("names")),
        deck=own_or_standard(deck, deck_of, language_of(options)),
    )
    chosen.check()
    if chosen.junior and "timer" in options:
        raise Refusal("WOKER Jr. waits until everyone is done, so it has no timer to set.")
    return chosen


def describe(options: Mapping[str, Value], deck: Deck) -> str:
    chosen = read(options, deck)
    parts = [
        TITLES[chosen.variant],
        "betting" if chosen.betting else "tally",
        counted(chosen.hands, "hand"),
        "no hurry" if chosen.junior else f"{chosen.seconds} seconds for words",
        "teams of two" if options.get("teams") else "",
        describe_words(options),
        "abbreviations count" if chosen.abbreviations else "",
        "names count" if chosen.names else "",
    ]
    return " · ".join(filter(None, parts))
