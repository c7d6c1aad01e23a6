import asyncio
import csv
import json

import pytest
from typer.testing import CliRunner

from adapters.cli.commands import app
from bot.features.export import Row, as_csv
from tests.scenarios.contests.apart import DAY, duel
from tests.scenarios.weekly_hands import SET_WORDS, play_hands
from tests.scenarios.wow_tables import begin, rounds

CLOSED = "at 2026-01-07T10:00:00Z"


async def exported(rig):
    log = await rig.play("ann: /parlor export")
    (file,) = [seen.file for seen in log if seen.file]
    assert not log.channel
    return [
        (row["game"], row["kind"], row["player"], row["place"])
        for row in csv.DictReader(file[1].splitlines())
    ]


async def test_it_holds_tables_and_closed_contests_and_nothing_of_an_open_one(rig):
    await begin(rig, "rounds:1")
    await rounds(rig, 1, ann="statement", bob="sweet")
    await rig.play(f"{SET_WORDS}\nann: /parlor settings timezone UTC")
    await play_hands(rig, "bob", 1)
    at_table = [("wow", "table", "ann", "1"), ("wow", "table", "bob", "2")]
    assert await exported(rig) == at_table
    await rig.play(CLOSED)
    assert await exported(rig) == [*at_table, ("woker", "weekly", "bob", "1")]
    assert not any(seen.file for seen in await rig.play("bob: /parlor export"))


async def test_a_daily_wrummy_is_one_row_once_its_day_is_over(table):
    await table.play(
        "ann: /wrummy start\nann dm: !draw\nann dm: !resign\nann: /wrummy daily\nann dm: !resign"
    )
    assert await exported(table) == [("wrummy", "solo", "ann", "1")]
    await table.play(CLOSED)
    assert [row[1] for row in await exported(table)] == ["solo", "daily"]


async def test_a_duel_that_nobody_won_has_points_and_no_places_and_one_that_lapsed_has_no_row(table):
    await duel(table, bob="zzz")
    await table.play(f"cy: /wow duel opponent:@di\nwait {4 * DAY}")
    (file,) = [seen.file for seen in await table.play("ann: /parlor export") if seen.file]
    found = [
        (row["kind"], row["player"], row["points"], row["place"])
        for row in csv.DictReader(file[1].splitlines())
    ]
    assert found == [("duel", "ann", "16", ""), ("duel", "bob", "0", "")]


@pytest.mark.parametrize(
    "name", ["=1+1", "+A1", "-2", "@SUM(A1)", "\t=1", " \u200b=1", "＝1", "a;=1", 'a;"=1', 'a",=1']
)
def test_a_name_is_one_cell_and_never_a_formula(name):
    _, line = as_csv([Row("wow", "table", "now", "id", name, -3, 1, "es")]).splitlines()
    assert next(csv.reader([line]))[4:] == [next(csv.reader([line]))[4], "-3", "1", "es"]
    assert next(csv.reader([line]))[4].replace("'", "") == name
    for delimiter in ",;":
        cells = next(csv.reader([line], delimiter=delimiter))
        assert not any(cell.strip("\t \u200b").startswith(tuple("=＝+-@")) for cell in cells if cell != "-3")


async def test_the_command_line_gives_the_same_rows(table, settings):
    await play_hands(table, "bob", 1)
    await table.play(CLOSED)
    await table.stop()

    def run(*arguments):
        return asyncio.to_thread(
            CliRunner().invoke, app, ["export", *arguments], env={"DATABASE_URL": settings.database.url}
        )

    row = json.loads((await run("--json")).stdout)
    assert row | {"points": 0} == {
        "game": "woker",
        "kind": "weekly",
        "ended": "2026-01-07T09:00:00+00:00",
        "person": "terminal:@bob",
        "player": "bob",
        "points": 0,
        "place": 1,
    }
    (in_csv,) = csv.DictReader((await run("--server", "terminal:server")).stdout.splitlines())
    assert in_csv == {name: str(value) for name, value in row.items()}
    assert "terminal:server" in str((await run("--server", "elsewhere")).exception)
