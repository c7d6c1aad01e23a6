"""Reads the settings from the config file and the environment. The environment wins."""

import os
import tomllib
from pathlib import Path
from typing import Any, cast, get_type_hints

import msgspec

from adapters.config_checks import check_names, checked, misspelt, toml_hint
from adapters.files import read_text
from adapters.platform_list import PLATFORMS
from adapters.settings import Settings
from games.common import Refusal

DEFAULT_FILE = Path("config.toml")

# The shared sections, and one more for each platform.
AllSettings = cast(
    type[Settings],
    msgspec.defstruct(
        "AllSettings",
        [(each.name, each.settings, msgspec.field(default_factory=each.settings)) for each in PLATFORMS],
        bases=(Settings,),
        module=__name__,
    ),
)

# The section and key that each environment variable sets.
ENVIRONMENT = {
    **{variable: (each.name, key) for each in PLATFORMS for variable, key in each.variables.items()},
    "DATABASE_URL": ("database", "url"),
    "WORDPARLOR_BACKUP_PASSPHRASE": ("backup", "passphrase"),
    "WORDPARLOR_BACKUP_FOLDER": ("backup", "folder"),
    "WORDPARLOR_ROLE": ("run", "role"),
    "WORDPARLOR_LOG_FORMAT": ("run", "log_format"),
    "WORDPARLOR_PUBLIC_URL": ("web", "public_url"),
    "WORDPARLOR_WEB_HOST": ("web", "host"),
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
            if (section, key) == ENVIRONMENT["PORT"]:  # A process has one port, whatever it serves there.
                sections.setdefault("web", {})[key] = setting
        if sections.get("run", {}).get("role") == "web":
            sections["web"] = {"host": "", **sections.get("web", {})}
            for each in PLATFORMS:
                sections[each.name] = {**each.web_defaults, **sections.get(each.name, {})}
        return msgspec.convert(sections, AllSettings)
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{path} is not valid TOML: {error}. {toml_hint(error, text)}") from None
    except Refusal as problem:
        raise Refusal(f"{path}: {problem}" if path else str(problem)) from None


def misspelt_variables() -> list[str]:
    return misspelt(os.environ, ENVIRONMENT)


def _sections(text: str) -> dict[str, dict[str, Any]]:
    sections = tomllib.loads(text)
    kinds = {section: get_type_hints(struct) for section, struct in get_type_hints(AllSettings).items()}
    check_names(sections, kinds, ENVIRONMENT)
    return {
        section: {
            key: checked(key, value, f"{key} under [{section}]", kinds[section][key])
            for key, value in values.items()
        }
        for section, values in sections.items()
    }
