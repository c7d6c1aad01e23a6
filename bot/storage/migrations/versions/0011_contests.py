"""Editions and attempts, in place of the weekly challenge's tables and the daily Wrummy's.

Each edition is numbered by the ordinal of its day, which is what saved tables and posted buttons hold.
"""

import json
from bisect import bisect_right
from collections import defaultdict
from datetime import date, datetime, time
from typing import Any

from alembic.op import create_index, create_table, drop_table, get_bind
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, LargeBinary, MetaData, Table, Text

from bot.support.when import zone_of

revision = "0011"
down_revision = "0010"

Rows = list[dict[str, Any]]
_WEEKLY, _DAILY = "weekly", "wrummy-daily"
_OPEN, _CLOSED = 0, 5
_DAY = 24 * 3600
_EDITION = {"by_invitation": False, "posted_in": None, "quiet": False, "done_up_to": "", "tally": None}
_ATTEMPT = {"channel": None, "rounds": 0, "finished": False, "points": None, "merit": None, "detail": None}


def upgrade() -> None:
    _create_tables()
    zones = {row["server"]: json.loads(row["data"]).get("timezone") for row in _read("servers")}
    bookings = _read("bookings")
    weeks, week_attempts = _weekly(zones, {row["server"]: row for row in bookings if row["name"] == _WEEKLY})
    days, day_attempts = _daily(zones)
    _write("editions", weeks + days)
    _write("attempts", _placed(week_attempts + day_attempts, weeks + days))
    _schedule(weeks + days)
    for name in ("weeks", "challengers", "challenge_hands", "wrummy_dailies", "wrummy_tries", "bookings"):
        drop_table(name)
    _create_bookings()
    added = {"own_zone": True, "chosen": True}
    _write("bookings", [{key: row[key] for key in row if key != "since"} | added for row in bookings])


def _weekly(zones: dict[str, str | None], bookings: dict[str, dict[str, Any]]) -> tuple[Rows, Rows]:
    def turn(server: str, day: int) -> float:
        booking = bookings.get(server) or {"minute": 9 * 60, "zone": zones.get(server)}
        return _moment(day, booking["minute"], booking["zone"])

    weeks = {(row["server"], row["day"]): row for row in _read("weeks")}
    editions, queued, excused = [], {}, []
    for (server, day), week in sorted(weeks.items()):
        edition = _edition(server, _WEEKLY, day, turn(server, day), turn(server, day + 7), week["recapped"])
        editions.append(edition | {"deal": week["deal"], "posted_in": week["posted_in"]})
        queued[server] = {"server": server, "after": day, "words": week["queued"]}
        if week["follows"] + 7 < day:  # The bot was down for the weeks between.
            lost = {"began": turn(server, week["follows"] + 7), "ended": turn(server, day)}
            excused.append({"contest": _WEEKLY, "server": server, "platform": "", **lost})
    _write("queued_words", [row for row in queued.values() if row["words"]])
    _write("excused_times", excused)

    played: dict[tuple[str, str], dict[int, Rows]] = defaultdict(lambda: defaultdict(list))
    rounds = []
    for hand in _read("challenge_hands"):
        played[hand["server"], hand["person"]][hand["day"]].append(hand)
        kept = {
            name: hand[name] for name in ("server", "person", "number", "day", "cards", "table_id", "play")
        }
        rounds.append(kept | {"contest": _WEEKLY, "edition": hand["day"], "points": hand["score"]})
    _write("attempt_rounds", rounds)

    attempts = []
    for who in _read("challengers"):
        server, own = who["server"], played[who["server"], who["person"]]
        streaks, day = {}, who["played"]
        for streak in range(who["streak"], 0, -1):
            if (server, day) in weeks:
                streaks[day], day = streak, weeks[server, day]["follows"]
        streak = 0
        for day in sorted({*own, *streaks}):  # A streak may go back further than the hands that were kept.
            follows = weeks[server, day]["follows"] if (server, day) in weeks else None
            streak = streaks.get(day) or (streak + 1 if follows in own else 1)
            scores = [hand["score"] for hand in own.get(day, ()) if hand["score"] is not None]
            attempt = _attempt(who, _WEEKLY, day, streak, shared=who["shared"] == day)
            if scores:
                attempt |= {"rounds": len(scores), "finished": len(scores) == 5}
                attempt |= {"points": sum(scores), "merit": sum(scores)}
            attempts.append(attempt)
    return editions, attempts


def _daily(zones: dict[str, str | None]) -> tuple[Rows, Rows]:
    deals = {(row["server"], row["day"]): row["deal"] for row in _read("wrummy_dailies")}
    tries = _read("wrummy_tries")
    days = sorted({*deals, *((row["server"], row["day"]) for row in tries)})
    newest, editions = dict(days), []
    for server, name in days:
        day, zone = date.fromisoformat(name).toordinal(), zones.get(server)
        edition = _edition(
            server, _DAILY, day, _moment(day, 0, zone), _moment(day + 1, 0, zone), name < newest[server]
        )
        editions.append(edition | {"deal": deals.get((server, name))})

    # A try's points, and whether it was shared, are known only while its table is kept.
    points = {row["table_id"]: row["points"] for row in _read("results") if row["game"] == "wrummy"}
    saved = {}
    for table in filter(None, (_decoded(row["data"]) for row in _read("tables") if row["solo"])):
        if table["game"] == "wrummy" and "game" in table["state"] and (name := table["state"].get("day")):
            saved[table["server"], name, table["host"]] = (
                points.get(table["id"]),
                table["state"].get("shared", False),
            )
    attempts = []
    for row in tries:
        scored, shared = saved.get((row["server"], row["day"], row["person"]), (None, False))
        attempt = _attempt(
            row, _DAILY, date.fromisoformat(row["day"]).toordinal(), row["streak"], shared=shared
        )
        if row["won"] is not None:
            if scored is None and row["won"] and (deal := deals.get((row["server"], row["day"]))):
                deck = json.loads(deal)["deck"]  # A win clears every card but the 32 that are laid out.
                scored = max(
                    0, len(deck["green"] + deck["orange"] + deck["blue"]) + deck["wilds"] - 32 - row["helps"]
                )
            figures = {"won": bool(row["won"]), "helps": row["helps"], "words": row["words"]}
            merit = (row["won"] << 40) - (row["helps"] << 20) - row["words"]
            attempt |= {
                "finished": True,
                "points": scored,
                "merit": merit,
                "detail": json.dumps(figures).encode(),
            }
        attempts.append(attempt)
    return editions, attempts


def _edition(
    server: str, contest: str, day: int, opens: float, closes: float, closed: bool
) -> dict[str, Any]:
    key = {"server": server, "contest": contest, "number": day, "day": day}
    times = {"opened_at": opens, "closes_at": closes, "closed_at": closes if closed else None}
    return _EDITION | key | times | {"stage": _CLOSED if closed else _OPEN}


def _attempt(who: dict[str, Any], contest: str, day: int, streak: int, *, shared: bool) -> dict[str, Any]:
    key = {"server": who["server"], "contest": contest, "edition": day, "person": who["person"]}
    return (
        _ATTEMPT | key | {"day": day, "name": who["name"], "streak": streak, "shared": shared, "place": None}
    )


def _placed(attempts: Rows, editions: Rows) -> Rows:
    by_edition = defaultdict(list)
    for attempt in attempts:
        if attempt["merit"] is not None:
            by_edition[attempt["server"], attempt["contest"], attempt["edition"]].append(attempt)
    for edition in editions:
        if edition["stage"] == _CLOSED:
            own = by_edition[edition["server"], edition["contest"], edition["number"]]
            merits = sorted(attempt["merit"] for attempt in own)
            for attempt in own:
                attempt["place"] = 1 + len(merits) - bisect_right(merits, attempt["merit"])
    return attempts


def _schedule(editions: Rows) -> None:
    """Gives each edition a job that closes it or forgets it, and starts the watch for outages."""
    jobs, tables = _read("chores"), _read("tables")
    platforms = {row["subject"]: row["platform"] for row in jobs} | {
        row["server"]: row["platform"] for row in tables
    }
    last_up = {row["platform"]: row["due"] - _DAY for row in jobs if row["name"] == "prune"}
    for row in tables:
        last_up[row["platform"]] = max(last_up.get(row["platform"], 0), row["touched"])
    dues = {
        (row["platform"], row["name"], row["subject"]): row["due"]
        for row in jobs
        if row["name"] != "wrummy forget"
    }
    for edition in editions:
        server, contest, due = edition["server"], edition["contest"], edition["closes_at"]
        platform = platforms.get(server) or server.partition(":")[0]
        key = platform, contest if edition["stage"] == _OPEN else f"{contest}-forget", server
        dues[key] = min(dues[key], due) if key in dues else due
        if platform in last_up:
            dues[platform, f"{contest}-uptime", str(int(last_up[platform]))] = last_up[platform]
    get_bind().execute(_table("chores").delete())
    _write(
        "chores",
        [
            dict(zip(("platform", "name", "subject", "due"), (*key, due), strict=True))
            for key, due in dues.items()
        ],
    )


def _moment(day: int, minute: int, zone: str | None) -> float:
    return datetime.combine(
        date.fromordinal(day), time(*divmod(minute, 60)), zone_of(zone or "UTC")
    ).timestamp()


def _decoded(data: bytes) -> dict[str, Any] | None:
    """None for a damaged table, which the bot closes by itself."""
    try:
        table: dict[str, Any] = json.loads(data)
    except ValueError:
        return None
    return table if isinstance(table, dict) and isinstance(table.get("state"), dict) else None


def _table(name: str) -> Table:
    return Table(name, MetaData(), autoload_with=get_bind())


def _read(name: str) -> Rows:
    return [dict(row) for row in get_bind().execute(_table(name).select()).mappings()]


def _write(name: str, rows: Rows) -> None:
    if rows:
        get_bind().execute(_table(name).insert(), rows)


def _create_bookings() -> None:
    create_table(
        "bookings",
        Column("server", Text, primary_key=True),
        Column("name", Text, primary_key=True),
        Column("weekday", Integer, nullable=False),
        Column("minute", Integer, nullable=False),
        Column("zone", Text, nullable=False),
        Column("channel", Text),
        Column("detail", Text, nullable=False),
        Column("failures", Integer, nullable=False),
        Column("failed_at", Double, nullable=False),
        Column("own_zone", Boolean, nullable=False),
        Column("chosen", Boolean, nullable=False),
        Column("parent_channel", Text),
    )


def _create_tables() -> None:
    create_table(
        "editions",
        Column("server", Text, primary_key=True),
        Column("contest", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("day", Integer, nullable=False),
        Column("opened_at", Double, nullable=False),
        Column("closes_at", Double, nullable=False),
        Column("deal", LargeBinary),
        Column("by_invitation", Boolean, nullable=False),
        Column("posted_in", Text),
        Column("quiet", Boolean, nullable=False),
        Column("stage", Integer, nullable=False),
        Column("done_up_to", Text, nullable=False),
        Column("tally", LargeBinary),
        Column("closed_at", Double),
    )
    create_table(
        "attempts",
        Column("server", Text, primary_key=True),
        Column("contest", Text, primary_key=True),
        Column("edition", Integer, primary_key=True),
        Column("person", Text, primary_key=True),
        Column("day", Integer, nullable=False),
        Column("name", Text, nullable=False),
        Column("channel", Text),
        Column("rounds", Integer, nullable=False),
        Column("finished", Boolean, nullable=False),
        Column("points", Integer),
        Column("merit", BigInteger),
        Column("place", Integer),
        Column("streak", Integer, nullable=False),
        Column("shared", Boolean, nullable=False),
        Column("detail", LargeBinary),
    )
    create_table(
        "attempt_rounds",
        Column("server", Text, primary_key=True),
        Column("contest", Text, primary_key=True),
        Column("edition", Integer, primary_key=True),
        Column("person", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("day", Integer, nullable=False),
        Column("cards", Text, nullable=False),
        Column("table_id", Text),
        Column("points", Integer),
        Column("play", LargeBinary),
    )
    create_table(
        "excused_times",
        Column("contest", Text, primary_key=True),
        Column("server", Text, primary_key=True),
        Column("platform", Text, primary_key=True),
        Column("began", Double, primary_key=True),
        Column("ended", Double, nullable=False),
    )
    create_table(
        "queued_words",
        Column("server", Text, primary_key=True),
        Column("after", Integer, nullable=False),
        Column("words", Text, nullable=False),
    )
    create_index("editions_closing", "editions", ["contest", "closes_at"])
    create_index("attempts_merit", "attempts", ["server", "contest", "edition", "merit"])
    create_index("attempts_person", "attempts", ["person", "contest", "server", "edition"])
