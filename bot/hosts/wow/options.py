"""WOW's options, from the command to the rules."""

from collections.abc import Mapping
from dataclasses import replace

from bot.for_games import (
    LANGUAGE,
    WORDS,
    Option,
    Person,
    Refusal,
    Value,
    counted,
    describe_words,
    label,
    language_of,
    load_lexicon,
    own_or_standard,
)
from games.wow.cards import Decks, decks_of
from games.wow.state import QUICK_ROUNDS, RACE_ROUNDS, Options

DEFAULT_TARGET = 30

TARGET = Option(
    "target",
    "In a handicap race, the score that this player needs.",
    "number",
    least=1,
    most=999,
    aliases=("handicap",),
)
ROUNDS = Option("rounds", "Play this many rounds.", "number", least=1, most=16, aliases=("hands",))
START = (
    Option(
        "quick", f"Play {QUICK_ROUNDS} rounds instead of the whole red deck.", "flag", opposite="standard"
    ),
    ROUNDS,
    Option(
        "timer",
        "Seconds to write in each round. The default is 60.",
        "number",
        least=30,
        most=600,
        aliases=("time", "seconds"),
        in_seconds=True,
    ),
    Option("advanced", "No plurals on the S card, and no past tenses on the D card.", "flag"),
    Option("spelling", "Lenient counts an entry one slip away from a word.", "choice", ["strict", "lenient"]),
    WORDS,
    LANGUAGE,
    Option("handicap", f"Race to a target ({DEFAULT_TARGET}), which can differ for each player.", "flag"),
    replace(TARGET, help="Race to this score. Others may join with their own."),
    Option("first", "Who reads first. By default, the last to join.", "person"),
)


def is_race(options: Mapping[str, Value]) -> bool:
    return bool(options.get("handicap") or options.get("target"))


def target(table_options: Mapping[str, Value], seat_options: Mapping[str, Value]) -> int:
    """A player's target, or 0 outside a race."""
    if not is_race(table_options):
        if "target" in seat_options:
            raise Refusal("This game is not a race, so it has no targets. The host can use /wow handicap.")
        return 0
    return _number(seat_options, "target", _number(table_options, "target", DEFAULT_TARGET))


def decks_for(options: Mapping[str, Value], own: Decks) -> Decks:
    return own_or_standard(own, decks_of, language_of(options))


def read(options: Mapping[str, Value], decks: Decks) -> Options:
    race, language = is_race(options), language_of(options)
    if options.get("advanced") and not load_lexicon(language.code).knows_inflections:
        raise Refusal(f"There is no advanced play in {language.name}. For it in English, give language:en.")
    if race and (options.get("quick") or "rounds" in options):
        raise Refusal("A handicap race ends at its target, so it cannot have quick or rounds too.")
    usual = (
        RACE_ROUNDS if race else QUICK_ROUNDS if options.get("quick") else len(decks_for(options, decks).last)
    )
    return Options(
        rounds=_number(options, "rounds", usual),
        race=race,
        seconds=_number(options, "timer", 60),
        advanced=bool(options.get("advanced")),
        lenient=options.get("spelling") == "lenient",
    )


def describe(options: Mapping[str, Value], decks: Decks) -> str:
    chosen, first = read(options, decks), options.get("first")
    parts = [
        "Handicap race" if chosen.race else counted(chosen.rounds, "round"),
        f"{chosen.seconds} seconds a round",
        "advanced" if chosen.advanced else "",
        "lenient spelling" if chosen.lenient else "",
        describe_words(options),
        f"{label(first.id, first.name)} reads first" if isinstance(first, Person) and first.name else "",
    ]
    return " · ".join(filter(None, parts))


def _number(options: Mapping[str, Value], name: str, default: int) -> int:
    value = options.get(name)
    return value if isinstance(value, int) else default
