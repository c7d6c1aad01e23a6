"""Hosting services such as Heroku: which process serves which platform, and whether the disk lasts."""

import os
from pathlib import Path

from adapters.descriptor import Process
from adapters.platform_list import PLATFORMS
from adapters.settings import Settings
from bot.storage.sql.location import sqlite_file
from games.common import Refusal

# A variable that each service sets, the service's name, and whether a lasting volume can be mounted there.
_WIPING = {
    "DYNO": ("Heroku", False),
    "K_SERVICE": ("Cloud Run", False),
    "VCAP_APPLICATION": ("Cloud Foundry", False),
    "FLY_APP_NAME": ("Fly.io", True),
    "KOYEB_PUBLIC_DOMAIN": ("Koyeb", True),
    "RAILWAY_PROJECT_ID": ("Railway", True),
    "RENDER": ("Render", True),
}


def roles(settings: Settings) -> dict[str, Process]:
    """Each platform that is set up, and the kind of process that serves it."""
    found = {platform.name: platform.role(settings.section(platform.settings)) for platform in PLATFORMS}
    return {name: role for name, role in found.items() if role}


def own_platforms(settings: Settings) -> list[str]:
    """The names of the platforms that this process serves."""
    role, needed = settings.run.role, roles(settings)
    own = [platform for platform, served_by in needed.items() if role in ("all", served_by)]
    passes_pages_on = settings.web.public_url and role != "all" and "worker" in needed.values()
    if passes_pages_on and sqlite_file(settings.database.url):
        raise Refusal(
            "The worker and web processes share the page through PostgreSQL. Set DATABASE_URL to such a "
            "database, or run one process with no WORDPARLOR_ROLE."
        )
    if needed and not (own or passes_pages_on):
        other = next(iter(needed.values()))
        raise Refusal(
            f"With these settings the {role} process has nothing to serve. Run the {other} process "
            f"instead (heroku ps:scale {role}=0 {other}=1)."
        )
    return own


def check_disk(settings: Settings) -> None:
    """Refuses an SQLite file that the hosting service would wipe."""
    path = sqlite_file(settings.database.url)
    for variable, (service, volumes) in _WIPING.items():
        if path and os.environ.get(variable) and not (volumes and _on_a_volume(path)):
            how = " (heroku addons:create heroku-postgresql)" if service == "Heroku" else ""
            otherwise = ", or to a file on a mounted volume" if volumes else ""
            raise Refusal(
                f"{service} wipes its disk at every restart, and would lose an SQLite file. "
                f"Add a PostgreSQL database{how} and set DATABASE_URL to it{otherwise}."
            )


def _on_a_volume(path: Path) -> bool:
    return any(folder.is_mount() for folder in path.resolve().parents[:-1])
