"""Settings, from the config file and the environment. The environment wins."""

import os
import tomllib
from pathlib import Path
from typing import Any, get_type_hints

import msgspec
from msgspec import Struct, field

from adapters.config_checks import check_names, checked, misspelt, toml_hint
from adapters.files import read_text
from bot.support.house_words import house_lexicon
from games import woker, wrummy
from games.common import Refusal
from games.words.lexicon import Lexicon
from games.words.load import load_lexicon
from games.words.typed import plain
from games.wow.cards import Decks, read_deck

DEFAULT_FILE = Path("config.toml")


class DiscordSettings(Struct):
    token: str = ""


class SlackSettings(Struct):
    bot_token: str = ""
    app_token: str = ""
    signing_secret: str = ""
    client_id: str = ""
    client_secret: str = ""
    host: str = "127.0.0.1"
    port: int = 3000
    public_url: str = ""
    moderators: list[str] = []

    @property
    def wanted(self) -> bool:
        """Not by its address alone: a host may set PORT for every process."""
        return self != SlackSettings(host=self.host, port=self.port)

    @property
    def over_http(self) -> bool:
        return bool(self.client_id or self.client_secret or (self.signing_secret and not self.app_token))


class DatabaseSettings(Struct):
    url: str = "sqlite:///wordparlor.db"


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
        return Decks(**decks)


class WokerSettings(Struct):
    cards: list[str] | None = None

    @property
    def deck(self) -> woker.Deck:
        try:
            return woker.STANDARD_DECK if self.cards is None else woker.parse_deck(self.cards)
        except Refusal as problem:
            raise Refusal(f"cards under [woker]: {problem}") from None


class WrummySettings(Struct):
    green: dict[str, int] | None = None
    orange: dict[str, int] | None = None
    blue: dict[str, int] | None = None
    wilds: int = 4

    @property
    def deck(self) -> wrummy.Deck:
        if self == WrummySettings():
            return wrummy.STANDARD_DECK
        if not (self.green or self.orange or self.blue):
            raise Refusal("[wrummy] needs green, orange and blue too. Copy them from config.example.toml.")
        try:
            return wrummy.make_deck(self.green or {}, self.orange or {}, self.blue or {}, self.wilds)
        except Refusal as problem:
            raise Refusal(f"green, orange, blue and wilds under [wrummy]: {problem}") from None


class WordSettings(Struct):
    allow: list[str] = []
    block: list[str] = []

    def __post_init__(self) -> None:
        self.allow, self.block = (
            [plain(word).strip() for word in words] for words in (self.allow, self.block)
        )
        for word in self.allow + self.block:
            if not (word.isascii() and word.isalpha()):
                raise Refusal(f"{word!r} under [words] is not one word of plain letters.")

    def lexicon(self) -> Lexicon:
        return house_lexicon(load_lexicon(), tuple(self.allow), tuple(self.block))


class RunSettings(Struct):
    role: str = "all"
    log_format: str = "auto"


class MonitorSettings(Struct):
    host: str = "127.0.0.1"
    port: int | None = None


class Settings(Struct):
    discord: DiscordSettings = field(default_factory=DiscordSettings)
    slack: SlackSettings = field(default_factory=SlackSettings)
    database: DatabaseSettings = field(default_factory=DatabaseSettings)
    wow: WowSettings = field(default_factory=WowSettings)
    woker: WokerSettings = field(default_factory=WokerSettings)
    wrummy: WrummySettings = field(default_factory=WrummySettings)
    words: WordSettings = field(default_factory=WordSettings)
    run: RunSettings = field(default_factory=RunSettings)
    monitor: MonitorSettings = field(default_factory=MonitorSettings)


ENVIRONMENT = {
    "DISCORD_TOKEN": ("discord", "token"),
    "SLACK_BOT_TOKEN": ("slack", "bot_token"),
    "SLACK_APP_TOKEN": ("slack", "app_token"),
    "SLACK_SIGNING_SECRET": ("slack", "signing_secret"),
    "SLACK_CLIENT_ID": ("slack", "client_id"),
    "SLACK_CLIENT_SECRET": ("slack", "client_secret"),
    "SLACK_HOST": ("slack", "host"),
    "PORT": ("slack", "port"),
    "SLACK_PUBLIC_URL": ("slack", "public_url"),
    "DATABASE_URL": ("database", "url"),
    "WORDPARLOR_ROLE": ("run", "role"),
    "WORDPARLOR_LOG_FORMAT": ("run", "log_format"),
    "WORDPARLOR_MONITOR_HOST": ("monitor", "host"),
    "WORDPARLOR_MONITOR_PORT": ("monitor", "port"),
}


def load_settings(path: Path | None) -> Settings:
    """With no path, config.toml is read if it is in this folder."""
    if path is None and DEFAULT_FILE.exists():
        path = DEFAULT_FILE
    given = [
        (section, key, checked(key, value, variable))
        for variable, (section, key) in ENVIRONMENT.items()
        if (value := os.environ.get(variable, "").strip(" \t\r\n\"'"))
    ]
    text = read_text(path).replace("\N{NO-BREAK SPACE}", " ") if path else ""  # As pasted from a web page.
    try:
        sections = _sections(text)
        for section, key, setting in given:
            sections.setdefault(section, {})[key] = setting
        if sections.get("run", {}).get("role") == "web":  # Its host's router is on another machine.
            sections.setdefault("slack", {}).setdefault("host", "")
        settings = msgspec.convert(sections, Settings)
        _ = settings.wow.decks, settings.woker.deck, settings.wrummy.deck
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{path} is not valid TOML: {error}. {toml_hint(error, text)}") from None
    except Refusal as problem:
        raise Refusal(f"{path}: {problem}") from None
    return settings


def misspelt_variables() -> list[str]:
    return misspelt(os.environ, ENVIRONMENT)


def _sections(text: str) -> dict[str, dict[str, Any]]:
    sections = tomllib.loads(text)
    kinds = {section: get_type_hints(struct) for section, struct in get_type_hints(Settings).items()}
    check_names(sections, kinds, ENVIRONMENT)
    return {
        section: {
            key: checked(key, value, f"{key} under [{section}]", kinds[section][key])
            for key, value in values.items()
        }
        for section, values in sections.items()
    }
