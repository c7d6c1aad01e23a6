"""A series of editions for each language, everyday words in contests, and two timers that format 1 lacked."""

import json
from typing import Any

from alembic.op import add_column, create_table, drop_table, execute, get_bind
from sqlalchemy import Boolean, Column, Integer, MetaData, Table, Text, false, true

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    add_column("editions", Column("everyday", Boolean, nullable=False, server_default=false()))
    add_column("attempts", Column("language", Text, nullable=False, server_default="en"))
    add_column("attempts", Column("in_server_language", Boolean, nullable=False, server_default=true()))
    add_column("attempts", Column("earlier_tries", Integer, nullable=False, server_default="0"))
    add_column("results", Column("language", Text))
    execute(
        """UPDATE attempts SET language = e.language FROM editions e WHERE e.language <> 'en'
            AND e.server = attempts.server AND e.contest = attempts.contest AND e.number = attempts.edition"""
    )
    servers = _table("servers")
    chosen = {server: json.loads(data) for server, data in get_bind().execute(servers.select())}
    _queue_by_language({server: settings.get("language", "en") for server, settings in chosen.items()})
    for server, settings in chosen.items():
        if (new := _upgraded(settings)) != settings:
            data = json.dumps(new).encode()
            get_bind().execute(servers.update().where(servers.c.server == server).values(data=data))
    _set_timers()


def _queue_by_language(languages: dict[str, str]) -> None:
    queued = get_bind().execute(_table("queued_words").select()).mappings().all()
    drop_table("queued_words")
    table = create_table(
        "queued_words",
        Column("server", Text, primary_key=True),
        Column("language", Text, primary_key=True),
        Column("after", Integer, nullable=False),
        Column("words", Text, nullable=False),
    )
    for row in queued:
        get_bind().execute(table.insert(), {**row, "language": languages.get(row["server"], "en")})


def _upgraded(settings: dict[str, Any]) -> dict[str, Any]:
    """A server's meanings are in its language, and its choice of everyday words now reaches Wrummy."""
    new, defaults = dict(settings), settings.get("defaults", {})
    if (code := settings.get("language", "en")) != "en" and "meanings" in settings:
        new["meanings"] = {f"{code} {word}": meaning for word, meaning in settings["meanings"].items()}
    if all(defaults.get(game, {}).get("words") == "everyday" for game in ("wow", "woker")):
        new["defaults"] = defaults | {"wrummy": {"words": "everyday"}}
    return new


def _set_timers() -> None:
    """Game night's notice and the week's last-day line. Each job checks for itself whether it is due."""
    for name, beside, seconds_before in (
        ("night-ahead", "night", 3 * 3600),
        ("weekly-last-day", "weekly", 86400),
    ):
        execute(
            f"""INSERT INTO chores (platform, name, subject, due)
                SELECT platform, '{name}', subject, due - {seconds_before} FROM chores
                WHERE name = '{beside}' ON CONFLICT DO NOTHING"""
        )


def _table(name: str) -> Table:
    return Table(name, MetaData(), autoload_with=get_bind())
