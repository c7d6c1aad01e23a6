"""The settings as the program uses them. `adapters.config` reads them from the file and the environment."""

from msgspec import Struct, field, structs

from adapters.game_list import GameSettings


class DatabaseSettings(Struct):
    url: str = "sqlite:///wordparlor.db"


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
    run: RunSettings = field(default_factory=RunSettings)
    web: WebSettings = field(default_factory=WebSettings)
    monitor: MonitorSettings = field(default_factory=MonitorSettings)

    def section[Section: Struct](self, kind: type[Section]) -> Section:
        """A platform's own section, found by its class."""
        return next(each for each in structs.astuple(self) if isinstance(each, kind))
