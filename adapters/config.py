"""Settings, from the config file and the environment. The environment wins."""

import os
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, field

from adapters.files import read_text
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
    port: int = 3000
    moderators: list[str] = []


class DatabaseSettings(Struct):
    url: str = "sqlite:///wordparlor.db"

    @property
    def path(self) -> str:
        return self.url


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
        return woker.STANDARD_DECK if self.cards is None else woker.parse_deck(self.cards)


class WrummySettings(Struct):
    green: dict[str, int] | None = None
    orange: dict[str, int] | None = None
    blue: dict[str, int] | None = None
    wilds: int = 4

    @property
    def deck(self) -> wrummy.Deck:
        if self.green is None and self.orange is None and self.blue is None:
            return wrummy.STANDARD_DECK
        return wrummy.make_deck(self.green or {}, self.orange or {}, self.blue or {}, self.wilds)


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
        standard = load_lexicon()
        return standard.with_house_words(self.allow, self.block) if self.allow or self.block else standard


class Settings(Struct):
    discord: DiscordSettings = field(default_factory=DiscordSettings)
    slack: SlackSettings = field(default_factory=SlackSettings)
    database: DatabaseSettings = field(default_factory=DatabaseSettings)
    wow: WowSettings = field(default_factory=WowSettings)
    woker: WokerSettings = field(default_factory=WokerSettings)
    wrummy: WrummySettings = field(default_factory=WrummySettings)
    words: WordSettings = field(default_factory=WordSettings)


ENVIRONMENT = {
    "DISCORD_TOKEN": ("discord", "token"),
    "SLACK_BOT_TOKEN": ("slack", "bot_token"),
    "SLACK_APP_TOKEN": ("slack", "app_token"),
    "SLACK_SIGNING_SECRET": ("slack", "signing_secret"),
    "SLACK_CLIENT_ID": ("slack", "client_id"),
    "SLACK_CLIENT_SECRET": ("slack", "client_secret"),
    "PORT": ("slack", "port"),
    "DATABASE_URL": ("database", "url"),
}


def load_settings(path: Path | None) -> Settings:
    """With no path, config.toml is read if it is in this folder."""
    if path is None and DEFAULT_FILE.exists():
        path = DEFAULT_FILE
    text = read_text(path) if path else ""
    try:
        sections = tomllib.loads(text)
        _check_names(sections)
        for variable, (section, key) in ENVIRONMENT.items():
            if value := os.environ.get(variable, "").strip(" \t\r\n\"'"):
                sections.setdefault(section, {})[key] = value
        settings = msgspec.convert(sections, Settings, strict=False)
        _ = settings.wow.decks
    except tomllib.TOMLDecodeError as error:
        hint = 'Use straight quotes (") instead of curly ones.' if {*"“”‘’"} & {*text} else _SEE_EXAMPLE
        raise Refusal(f"{path} is not valid TOML: {error}. {hint}") from None
    except msgspec.ValidationError as error:
        raise Refusal(f"{path}: {str(error).replace('$.', '')}. {_SEE_EXAMPLE}") from None
    except Refusal as problem:
        raise Refusal(f"{path}: {problem}") from None
    return settings


_SEE_EXAMPLE = "Compare it with config.example.toml."


def _check_names(sections: dict[str, Any]) -> None:
    """A misspelt setting would otherwise be ignored without a word."""
    known = {section.name: section.type.__struct_fields__ for section in msgspec.structs.fields(Settings)}
    homes = {key: section for section, keys in known.items() for key in keys}
    for section, values in sections.items():
        if not isinstance(values, dict):
            raise Refusal(f"{section} is not under a [section]. {_suggestion(section, homes)}")
        if section not in known:
            close = get_close_matches(section.lower(), known, n=1)
            hint = f"Did you mean [{close[0]}]?" if close else f"The sections are {', '.join(known)}."
            raise Refusal(f"there is no section [{section}]. {hint}")
        for key in values:
            if key not in known[section]:
                raise Refusal(f"there is no setting {key} under [{section}]. {_suggestion(key, homes)}")


def _suggestion(key: str, homes: dict[str, str]) -> str:
    close = get_close_matches(key.lower(), homes, n=1)
    return f"Did you mean {close[0]} under [{homes[close[0]]}]?" if close else _SEE_EXAMPLE
