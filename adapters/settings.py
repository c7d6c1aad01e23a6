"""The settings as the program uses them. `adapters.config` reads them from the file and the environment."""

from msgspec import Struct, field, structs

from adapters.game_list import GameSettings
from games.common import Refusal

_SHORTEST_PASSPHRASE = 12


class DatabaseSettings(Struct):
    url: str = "sqlite:///wordparlor.db"


class BackupSettings(Struct):
    passphrase: str = ""  # With one, every backup is encrypted.
    folder: str = ""  # With one, the running bot backs itself up there.
    every_hours: int = 24
    keep: int = 7

    def __post_init__(self) -> None:
        if self.passphrase and len(self.passphrase.strip()) < _SHORTEST_PASSPHRASE:
            raise Refusal(f"A backup's passphrase needs at least {_SHORTEST_PASSPHRASE} characters.")
        if min(self.every_hours, self.keep) < 1:
            raise Refusal("every_hours and keep under [backup] must each be 1 or more.")


class RunSettings(Struct):
    role: str = "all"
    log_format: str = "auto"


class MonitorSettings(Struct):
    host: str = "127.0.0.1"
    port: int | None = None


class WebSettings(Struct):
    public_url: str = ""  # With none, no page is served and chat offers no link.
    host: str = "127.0.0.1"
    port: int = 3000


class Settings(GameSettings):
    """Each field is a section of the config file. `adapters.config` adds one for each platform."""

    database: DatabaseSettings = field(default_factory=DatabaseSettings)
    backup: BackupSettings = field(default_factory=BackupSettings)
    run: RunSettings = field(default_factory=RunSettings)
    web: WebSettings = field(default_factory=WebSettings)
    monitor: MonitorSettings = field(default_factory=MonitorSettings)

    def section[Section: Struct](self, kind: type[Section]) -> Section:
        """A platform's own section, found by its class."""
        return next(each for each in structs.astuple(self) if isinstance(each, kind))
