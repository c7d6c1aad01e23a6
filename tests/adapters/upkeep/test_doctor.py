import asyncio
import json
import re
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import discord
import pytest
from sqlalchemy import text

from bot.storage import slack as stored
from bot.storage.sql.database import open_database, open_unmigrated
from bot.storage.sql.revisions import revision_of, upgrade
from tests.rigs.discord_server import TOKEN
from tests.rigs.slack_sim import APP_TOKEN


@pytest.fixture
def doctor(cli, database_url, monkeypatch, capsys, discord_server, slack_server):
    """Both stand-ins are always in place, so that nothing else can be called."""

    async def doctor(url=database_url, **variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        status = await cli(url, "doctor")
        printed = capsys.readouterr().out
        assert status == bool(re.search("(?m)^problem ", printed))
        assert [value for value in variables.values() if len(value) > 8 and value in printed] == []
        return printed

    return doctor


@pytest.fixture
def socket_mode(slack_server):
    return {"SLACK_BOT_TOKEN": slack_server.new_team().token, "SLACK_APP_TOKEN": APP_TOKEN}


def problems(printed):
    return re.findall("(?m)^problem (.*)", printed)


async def test_a_new_installation_is_left_as_it_is(doctor, tmp_path, cli, capsys):
    url = f"sqlite:///{tmp_path}/new.db"
    assert (await doctor(url)).splitlines() == [
        "note    Settings: Set up for the terminal only. "
        "To play in chat, set DISCORD_TOKEN, or SLACK_BOT_TOKEN and SLACK_APP_TOKEN.",
        f"ok      Database: {tmp_path}/new.db will be created at the first start.",
    ]
    await cli(url, "doctor", "--json")
    assert [json.loads(line)["verdict"] for line in capsys.readouterr().out.splitlines()] == ["note", "ok"]
    assert [*tmp_path.glob("new.db*")] == []


async def test_a_sound_installation_passes_beside_its_running_bot(
    table, doctor, socket_mode, discord_server, slack_server
):
    await table.play("ann: /wow start rounds:1\nann: /wow go\nann dm: street")
    printed = await doctor(DISCORD_TOKEN=TOKEN, **socket_mode)
    assert [line[:2] for line in printed.splitlines()] == ["ok"] * 6
    for part in ("Discord and Slack", "is up to date", "needs in 1 server.", "in “Parlor”, with every scope"):
        assert part in printed
    calls = [discord_server.calls.get_nowait()[0] for _ in range(discord_server.calls.qsize())]
    assert {call.split()[0] for call in calls} == {"GET"}
    assert slack_server.calls == ["auth.test", "apps.connections.open"]
    assert "street" in (await table.play("wait 62")).channel


@pytest.mark.parametrize(
    ("revision", "line"),
    [("0001", "ok      Database: .* will be upgraded"), ("9999", "problem Database: .* a newer wordparlor")],
)
async def test_a_database_of_another_version_is_not_migrated(doctor, database_url, revision, line):
    async with open_unmigrated(database_url) as database, database.begin() as connection:
        await connection.run_sync(upgrade, "0001")
        await connection.execute(text("UPDATE alembic_version SET version_num = :r"), {"r": revision})
    assert re.search(line, await doctor())
    async with open_unmigrated(database_url) as database, database.connect() as connection:
        assert await connection.run_sync(revision_of) == revision


async def test_each_trouble_with_an_sqlite_file_is_named(doctor, tmp_path, monkeypatch):
    (tmp_path / "text.db").write_text("These are my notes. " * 20)
    with closing(sqlite3.connect(tmp_path / "torn.db")) as torn:
        torn.executescript("CREATE TABLE t (x); INSERT INTO t VALUES (zeroblob(20000))")
    (tmp_path / "torn.db").write_bytes((tmp_path / "torn.db").read_bytes()[:8192] + b"\xff" * 16384)
    for name, line in (("no/a.db", "is missing"), ("text.db", "not a database"), ("torn.db", "is damaged")):
        assert line in problems(await doctor(f"sqlite:///{tmp_path}/{name}"))[0]
    url = f"sqlite:///{tmp_path}/a.db"
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=3_000_000))
    assert "Only 3 MB is free" in await doctor(url)
    assert "Heroku wipes its disk" in await doctor(url, DYNO="run.1")


@pytest.mark.parametrize(
    ("ending", "line"),
    [
        ("", "ok      Database: PostgreSQL is ready for the first start."),
        ("_missing", "does not exist. Check that its server is running"),
        ("?default_transaction_read_only=on", "problem Database: PostgreSQL is read-only"),
        ("?search_path=nowhere", "problem Database: No schema on this user's"),
        ("?sslmode=please", "problem Database: Cannot use the PostgreSQL database"),
    ],
)
async def test_each_trouble_with_postgres_is_named(doctor, postgres_url, ending, line):
    assert line in await doctor(postgres_url + ending)


async def test_wrong_tokens_are_all_named_in_one_go(doctor):
    printed = await doctor(
        DISCORD_TOKEN="wrong-token", SLACK_BOT_TOKEN="xoxb-wrong", SLACK_APP_TOKEN="xapp-wrong"
    )
    assert [line.partition(".")[0] for line in problems(printed)] == [
        "Discord: Discord refused the token",
        "Slack: Slack refused SLACK_BOT_TOKEN (invalid_auth)",
        "Slack: Slack refused SLACK_APP_TOKEN (invalid_auth)",
    ]


async def test_half_of_slacks_settings_ask_for_the_rest(doctor):
    assert problems(await doctor(SLACK_APP_TOKEN=APP_TOKEN))[0].startswith(
        "Slack: SLACK_BOT_TOKEN is missing."
    )


async def test_a_missing_scope_is_named(doctor, slack_server, socket_mode):
    slack_server.scopes.remove("im:history")
    [problem] = problems(await doctor(**socket_mode))
    assert problem.startswith("Slack: The Slack app lacks im:history. Add that under Bot Token Scopes")


async def test_each_installed_workspace_is_checked(doctor, slack_server, database_url):
    oauth = {"SLACK_CLIENT_ID": "1.2", "SLACK_CLIENT_SECRET": "client-secret", "SLACK_SIGNING_SECRET": "s"}
    assert "No workspace has installed the app yet" in await doctor(**oauth)
    async with open_database(database_url) as database, database.begin() as connection:
        await stored.install(connection, "T1", slack_server.new_team().token, 0)
        await stored.install(connection, "T2", "xoxb-revoked", 0)
    printed = await doctor()
    assert "every scope that it needs in 1 workspace." in printed
    assert [line.partition(" is ")[0] for line in problems(printed)] == ["Slack: The token of workspace T2"]


async def test_a_server_that_withholds_a_permission_is_named(doctor, discord_server):
    backend = discord_server.backend
    strict = backend.create_guild("Strict\x1b[2J")
    backend.create_channel(strict.id, "games")
    for role in strict.roles.values():
        role.permissions = discord.Permissions(view_channel=True, send_messages=True).value
    printed = await doctor(DISCORD_TOKEN=TOKEN)
    [problem] = problems(printed)
    assert problem.startswith(
        "Discord: In “Strict[2J” the bot lacks Attach Files and Send Messages in Threads."
    )
    assert "https://discord.com/oauth2/authorize?client_id=" in problem
    assert "needs in 1 server." in printed


async def test_a_bot_in_no_server_gets_its_invite_link(doctor, discord_server):
    discord_server.backend.remove_guild(discord_server.guild.id)
    assert "note    Discord: The bot is in no server yet. Invite it: https://" in await doctor(
        DISCORD_TOKEN=TOKEN
    )


async def test_a_platform_that_fails_or_hangs_is_one_line(
    doctor, discord_server, slack_server, socket_mode, monkeypatch
):
    monkeypatch.setattr("adapters.slack.doctor.PATIENCE_SECONDS", 0.05)
    discord_server.refusals["/users/@me"] = [(503, {})]
    slack_server.fail("auth.test", asyncio.Event())
    assert [
        line.partition(". ")[0] for line in problems(await doctor(DISCORD_TOKEN=TOKEN, **socket_mode))
    ] == [
        "Discord: Cannot reach Discord (DiscordServerError)",
        "Slack: Cannot reach Slack (no answer)",
    ]
