"""`doctor --live` against both stand-ins, with each fault switched on in turn."""

import asyncio
import json
import re
from functools import partial
from pathlib import Path

import pytest
from simcord.backend.errors import BackendError

from adapters.config import load_settings
from adapters.discord.commands import declarations
from adapters.first_run import slash_commands
from adapters.upkeep import live
from bot.storage import slack as stored
from bot.storage.sql.database import open_database
from bot.support.clock import ManualClock
from games.common import Refusal
from tests.rigs.discord_server import TOKEN
from tests.rigs.slack_sim import APP_TOKEN, LOST

PICTURES = ["a picture of cards", "a picture of a score sheet", "a picture of a podium"]


class Report(list):
    def saying(self, start):
        """What was tried, on each line that starts so."""
        return [found[1] for _, text in self if (found := re.match(rf"{start}: ([^.]+)", text))]

    @property
    def problems(self):
        return [text for verdict, text in self if verdict == "problem"]

    def has(self, words):
        return any(words in text for _, text in self)


@pytest.fixture
def doctor(cli, tmp_path, capsys, discord_server, slack_server):
    """Both stand-ins are always in place, so that nothing else can be called."""

    async def doctor(channel):
        status = await cli(f"sqlite:///{tmp_path}/a.db", "doctor", "--live", channel, "--json")
        printed = capsys.readouterr().out
        report = Report((line["verdict"], line["text"]) for line in map(json.loads, printed.splitlines()))
        assert status == bool(report.problems)
        private = [TOKEN, APP_TOKEN, "Parlor", *(team.token for team in slack_server.teams)]
        assert [each for each in private if each in printed] == []
        assert slack_server.breaches == []
        return report

    return doctor


@pytest.fixture
def on_discord(doctor, discord_server, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    link = f"https://discord.com/channels/{discord_server.guild.id}/{discord_server.channel.id}"
    return partial(doctor, channel=link)


@pytest.fixture
def team(slack_server):
    return slack_server.new_team()


@pytest.fixture
def on_slack(doctor, team, monkeypatch):
    monkeypatch.setenv("SLACK_BOT_TOKEN", team.token)
    monkeypatch.setenv("SLACK_APP_TOKEN", APP_TOKEN)
    return partial(doctor, channel=f"https://parlor.slack.com/archives/{team.channel.id}")


def left_on_discord(server):
    messages = [each for channel in server.backend.messages.values() for each in channel.values()]
    return [*messages, *server.backend.commands.get(None, {})]


def left_on_slack(team):
    return [*team.shown, *filter(None, team.files.values())]


def refuse(server, monkeypatch, call, status, code):
    answer = server.rules.answer

    def refusing(method, path, body):
        if re.fullmatch(call, f"{method} {path}"):
            raise BackendError(status, code, "Refused")
        return answer(method, path, body)

    monkeypatch.setattr(server.rules, "answer", refusing)


def no_files(body):
    if body.get("attachments"):
        raise BackendError(403, 50013, "Missing Permissions")


async def test_discord_passes_and_keeps_only_a_closed_thread(on_discord, discord_server, tmp_path):
    report = await on_discord()
    assert report.problems == []
    assert {"the slash commands", "a message", "a file", "an edit", "a thread", *PICTURES} < {
        *report.saying("Works")
    }
    assert report.saying("Left to look at")
    assert left_on_discord(discord_server) == []
    [thread] = [each for each in discord_server.backend.channels.values() if each.is_thread]
    assert thread.thread_metadata.archived
    assert report.has("thread is closed")
    calls = [discord_server.calls.get_nowait()[0] for _ in range(discord_server.calls.qsize())]
    assert [call for call in calls if call.startswith(("WS", "PUT"))] == []
    assert [*tmp_path.glob("a.db*")] == []


async def test_the_apps_commands_stay_and_a_thread_goes_if_it_may(on_discord, discord_server, tmp_path):
    discord_server.rules.manages_threads = True
    current, *_ = declarations(slash_commands(load_settings(tmp_path / "empty.toml")))
    before = discord_server.backend.register_commands(None, [current, {"name": "other"}])
    assert (await on_discord(channel="#Games")).problems == []
    assert [*discord_server.backend.commands[None].values()] == before
    assert not any(each.is_thread for each in discord_server.backend.channels.values())
    calls = [discord_server.calls.get_nowait() for _ in range(discord_server.calls.qsize())]
    added = [body["name"] for call, body in calls if re.fullmatch("POST .*/commands", call)]
    assert added
    assert not any(name.startswith(f"{current['name']}-") for name in added)


@pytest.mark.parametrize(
    ("call", "status", "code", "failed"),
    [
        ("POST .*/commands", 400, 50035, ["the slash commands"]),
        ("POST .*/messages", 403, 50013, ["a message"]),
        ("POST .*/messages", 503, 0, ["a message"]),
        (r"PATCH .*/messages/\d+", 403, 50013, ["an edit"]),
        ("POST .*/threads", 400, 160006, ["a thread"]),
        ("POST .*/threads", 403, 50013, []),
        (r"GET .*/messages/\d+", 404, 10008, ["a message"]),
        (r"GET .*/messages/\d+", 403, 50001, []),
    ],
)
async def test_each_refusal_of_discords(on_discord, discord_server, monkeypatch, call, status, code, failed):
    refuse(discord_server, monkeypatch, call, status, code)
    report = await on_discord()
    assert (report.saying("Fails"), len(report.problems)) == (failed, len(failed))
    assert left_on_discord(discord_server) == []


@pytest.mark.parametrize(
    ("change", "failed"),
    [
        (no_files, [*PICTURES, "a file"]),
        (lambda body: "countdown" in body["content"] and body.update(content="?"), ["text in every style"]),
        (lambda body: "was edited" in body["content"] and body.update(components=[]), ["an edit"]),
    ],
)
async def test_what_discord_drops_is_noticed(on_discord, discord_server, monkeypatch, change, failed):
    answer = discord_server.rules.answer

    def changing(method, path, body):
        if body and "content" in body:
            change(body)
        return answer(method, path, body)

    monkeypatch.setattr(discord_server.rules, "answer", changing)
    assert [what.partition(",")[0] for what in (await on_discord()).saying("Fails")] == failed
    assert left_on_discord(discord_server) == []


async def test_what_cannot_be_deleted_is_named(on_discord, discord_server, monkeypatch):
    refuse(discord_server, monkeypatch, r"DELETE .*/commands/\d+", 403, 50001)
    report = await on_discord()
    assert report.saying("Left behind, to delete by hand")[0].startswith("a test command")
    assert left_on_discord(discord_server) == [("wow-doctor-test", 1)]


async def test_a_wrong_clock_is_measured(on_discord, discord_server):
    discord_server.backend.clock.ahead = -300
    assert re.search("clock is (299|300|301) seconds fast", str(await on_discord()))


async def test_a_channel_that_is_not_certain_gets_no_post(on_discord, discord_server):
    discord_server.backend.create_channel(discord_server.backend.create_guild("Other").id, "games")
    for channel in ("games", "nowhere", "123456789012345678"):
        report = await on_discord(channel=channel)
        assert (len(report.problems), report.saying("Works")) == (1, [])


async def test_a_wrong_token_stops_it(on_discord, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "wrong-token")
    report = await on_discord()
    assert (report.has("refused the token"), report.has("wrong-token")) == (True, False)


async def test_slack_passes_and_keeps_nothing(on_slack, team):
    report = await on_slack(channel="games")
    assert report.problems == []
    assert {"a form", "a message", "a file", "an edit", "a thread"} < {*report.saying("Works")}
    assert report.saying("Not tried") == ["the slash commands", *PICTURES, "the page's address"]
    assert left_on_slack(team) == []


@pytest.mark.parametrize(
    ("method", "answer", "after", "failed"),
    [
        ("blocks.validate", "invalid_view", 0, ["a form"]),
        ("chat.postMessage", "not_in_channel", 0, ["a message"]),
        ("chat.postMessage", "msg_blocks_too_long", 4, ["a long message with 25 buttons"]),
        ("chat.postMessage", "restricted_action_non_threadable_channel", 6, ["a thread"]),
        ("chat.postMessage", 429, 2, []),
        ("chat.update", "cant_update_message", 0, ["an edit"]),
        ("chat.update", 503, 0, ["an edit"]),
        ("chat.delete", 429, 1, []),
        ("files.getUploadURLExternal", "file_uploads_disabled", 0, ["a file"]),
        ("upload", 500, 0, ["a file"]),
    ],
)
async def test_each_refusal_of_slacks(on_slack, slack_server, team, method, answer, after, failed):
    slack_server.fail(method, answer, after=after, retry_after=0)
    report = await on_slack()
    assert (report.saying("Fails"), len(report.problems)) == (failed, len(failed))
    assert left_on_slack(team) == []


async def test_what_slack_drops_is_noticed(on_slack, slack_server, team):
    slack_server.alter = lambda held: {"blocks": [b for b in held["blocks"] if b["type"] != "section"]}
    assert (await on_slack()).saying("Fails") == ["a menu of several choices", "a thread"]
    assert left_on_slack(team) == []


@pytest.mark.parametrize(("method", "answer"), [("chat.postMessage", LOST), ("chat.delete", "cant_delete")])
async def test_a_message_that_is_left_on_slack_is_owned_up_to(on_slack, slack_server, team, method, answer):
    slack_server.fail(method, answer, after=2)
    report = await on_slack()
    assert len(left_on_slack(team)) == 1
    assert report.has("Delete any test message" if answer is LOST else "Left behind")


@pytest.mark.parametrize("fetched", [b"\x89PNG", b"Bad gateway"])
async def test_slack_fetches_pictures_from_the_pages_address(on_slack, slack_server, monkeypatch, fetched):
    """The address is the stand-in's own, so something other than the page answers there."""

    async def download(link):
        assert link.startswith(f"{slack_server.url}/slack/pictures/")
        return fetched

    monkeypatch.setenv("WORDPARLOR_PUBLIC_URL", slack_server.url)
    monkeypatch.setattr(slack_server, "download", download)
    report = await on_slack()
    assert report.saying("Fails") == ([] if fetched == b"\x89PNG" else PICTURES)
    assert not {*PICTURES} & {*report.saying("Not tried")}
    assert report.has("Something else answers")


async def test_slacks_clock_is_compared(on_slack, slack_server):
    slack_server.clock = ManualClock(slack_server.clock.now() + 3600)
    assert re.search(r"clock is 3,[56]\d\d seconds slow", str(await on_slack()))


async def test_of_many_workspaces_only_the_named_one_is_posted_in(
    doctor, slack_server, monkeypatch, tmp_path
):
    for name in ("SLACK_CLIENT_ID", "SLACK_CLIENT_SECRET", "SLACK_SIGNING_SECRET"):
        monkeypatch.setenv(name, "a-secret")
    teams = slack_server.new_team(), slack_server.new_team()
    async with open_database(f"sqlite:///{tmp_path}/a.db") as database, database.begin() as connection:
        for team in teams:
            await stored.install(connection, team.id, team.token, 0)
    assert (await doctor("games")).has("several workspaces")
    assert "chat.postMessage" not in slack_server.calls
    assert (await doctor(f"https://app.slack.com/client/{team.id}/{team.channel.id}")).problems == []


@pytest.mark.parametrize(("method", "posts"), [("chat.postMessage", 3), ("chat.delete", 7)])
async def test_an_interruption_leaves_nothing(on_slack, slack_server, team, tmp_path, method, posts):
    settings = load_settings(tmp_path / "empty.toml")
    slack_server.fail(method, hang := asyncio.Event(), after=2)
    trials = asyncio.create_task(
        live.try_live(settings, *live.find_channel(settings, "games"), lambda *_: None, None)
    )
    await asyncio.wait_for(slack_server.hanging.wait(), 30)
    trials.cancel()
    hang.set()
    await asyncio.wait([trials])
    assert trials.cancelled()
    assert (slack_server.calls.count("chat.delete"), left_on_slack(team)) == (posts, [])


async def test_the_messages_stay_while_the_operator_looks(on_slack, team, tmp_path):
    settings, seen = load_settings(tmp_path / "empty.toml"), []

    async def look():
        seen.extend(team.shown)

    await live.try_live(settings, *live.find_channel(settings, team.channel.id), lambda *_: None, look)
    assert (len(seen), left_on_slack(team)) == (7, [])


async def test_a_channel_needs_its_platform(on_slack, on_discord, slack_server, monkeypatch):
    with pytest.raises(Refusal, match="link or id"):
        await on_slack(channel="games")
    monkeypatch.delenv("DISCORD_TOKEN")
    with pytest.raises(Refusal, match="Discord, which is not set up"):
        await on_discord()
    assert slack_server.calls == []


def test_the_report_names_no_home_folder_or_server(tmp_path):
    (config := tmp_path / "a.toml").write_text('[database]\nurl = "postgres://ann:hunter2@db/x"')
    safe = live.made_safe(load_settings(config))
    assert safe(f"{Path.home()}/a.db in “A” and B”: hunter2") == "~/a.db in “…”: [hidden]"
