"""The list of games: each game's section of the config file, and the hosts that are built from it.

Every command reads the settings, so the hosts, which are slow to import, are imported only when asked for.
"""

from typing import TYPE_CHECKING, Any

from msgspec import Struct, field, structs

from bot.support.house_words import house_lexicon
from games import woker, wrummy
from games.common import Refusal
from games.words.language import DEFAULT, language_named
from games.words.lexicon import Lexicon
from games.words.load import load_lexicon
from games.words.typed import plain
from games.wow.cards import STANDARD_DECKS, Decks, read_deck

if TYPE_CHECKING:
    from bot.core.game import Game


_STANDARD_WILDS = 4


class WowSettings(Struct):
    first_cards: list[str | int] | None = None
    last_cards: list[str | int] | None = None

    @property
    def decks(self) -> Decks:
        decks = {}
        for side, cards in (("first", self.first_cards), ("last", self.last_cards)):
            try:
                if cards is not None:
                    decks[side] = read_deck(cards, red=side == "last")
            except Refusal as problem:
                raise Refusal(f"{side}_cards under [wow] {problem}.") from None
        return structs.replace(STANDARD_DECKS, **decks)

    def __post_init__(self) -> None:
        _ = self.decks  # Refuses a bad deck as the config is read.


class WokerSettings(Struct):
    cards: list[str] | None = None

    @property
    def deck(self) -> woker.Deck:
        try:
            return woker.STANDARD_DECK if self.cards is None else woker.parse_deck(self.cards)
        except Refusal as problem:
            raise Refusal(f"cards under [woker]: {problem}") from None

    def __post_init__(self) -> None:
        _ = self.deck


class WrummySettings(Struct):
    green: dict[str, int] | None = None
    orange: dict[str, int] | None = None
    blue: dict[str, int] | None = None
    wilds: int = _STANDARD_WILDS

    @property
    def deck(self) -> wrummy.Deck:
        if (self.green, self.orange, self.blue, self.wilds) == (None, None, None, _STANDARD_WILDS):
            return wrummy.STANDARD_DECK
        if not (self.green or self.orange or self.blue):
            raise Refusal("[wrummy] needs green, orange and blue too. `wordparlor example config` has them.")
        try:
            return wrummy.make_deck(self.green or {}, self.orange or {}, self.blue or {}, self.wilds)
        except Refusal as problem:
            raise Refusal(f"green, orange, blue and wilds under [wrummy]: {problem}") from None

    def __post_init__(self) -> None:
        _ = self.deck


class WordSettings(Struct):
    allow: list[str] = []
    block: list[str] = []

    def __post_init__(self) -> None:
        self.allow, self.block = (
            [word.strip().lower() for word in words] for words in (self.allow, self.block)
        )
        for word in map(plain, self.allow + self.block):  # Each language folds them in its own way.
            if not (word.isascii() and word.isalpha()):
                raise Refusal(f"{word!r} under [words] is not one word of plain letters.")

    def lexicon(self, language: str = DEFAULT) -> Lexicon:
        """`language` is a code or a name."""
        code = language if language == DEFAULT else language_named(language).code
        return house_lexicon(load_lexicon(code), tuple(self.allow), tuple(self.block))


class GameSettings(Struct):
    """Each field is a section of the config file."""

    wow: WowSettings = field(default_factory=WowSettings)
    woker: WokerSettings = field(default_factory=WokerSettings)
    wrummy: WrummySettings = field(default_factory=WrummySettings)
    words: WordSettings = field(default_factory=WordSettings)


def all_games(settings: GameSettings) -> list[Game[Any]]:
    from bot.hosts.woker.duel import WokerDuelHost
    from bot.hosts.woker.host import WokerHost
    from bot.hosts.woker.weekly.host import ChallengeHost
    from bot.hosts.wow.apart.daily_host import DailyHost
    from bot.hosts.wow.apart.duel import WowDuelHost
    from bot.hosts.wow.host import WowHost
    from bot.hosts.wow.practice.host import PracticeHost
    from bot.hosts.wrummy.host import WrummyHost

    return [
        WowHost(settings.wow.decks),
        PracticeHost(settings.wow.decks),
        WokerHost(settings.woker.deck),
        ChallengeHost(settings.woker.deck),
        DailyHost(settings.wow.decks),
        WowDuelHost(settings.wow.decks),
        WokerDuelHost(settings.woker.deck),
        WrummyHost(settings.wrummy.deck),
    ]
