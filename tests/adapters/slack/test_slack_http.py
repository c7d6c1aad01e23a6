"""HTTP mode, for one workspace and for many."""

import asyncio
import json
from urllib.parse import parse_qs, urlsplit

import aiohttp
import pytest

from adapters.slack.serve import open_slack
from adapters.slack.workspaces import ManyWorkspaces
from adapters.web import server
from games.common import Refusal
from tests.rigs import slack_blocks
from tests.rigs.slack_client import Client
from tests.rigs.slack_events import EVENT, SIGNING_SECRET, signed
from tests.rigs.slack_sim import CLIENT_ID, CLIENT_SECRET

pytestmark = pytest.mark.filterwarnings("ignore:BasicAuth is deprecated")  # In the SDK.

ROUND = """
    ann: /wow start rounds:1 first:@ann
    bob press: Join
    ann press: Go
    ann dm: start
    ann edit: statement
    bob press: Enter words
    bob form: sport
"""


@pytest.fixture
async def rig(settings, open_rig):
    settings.slack.signing_secret = SIGNING_SECRET
    return await open_rig("slack")


@pytest.fixture
async def shared(settings, open_rig):
    """An app for many workspaces, installed in none yet."""
    slack = settings.slack
    slack.signing_secret, slack.client_id, slack.client_secret = SIGNING_SECRET, CLIENT_ID, CLIENT_SECRET
    return await open_rig("slack")


@pytest.fixture
async def browser():
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        yield session


async def begin_install(browser, port):
    async with browser.get(f"http://127.0.0.1:{port}/slack/install", allow_redirects=False) as answer:
        return parse_qs(urlsplit(answer.headers["Location"]).query)["state"][0]


async def end_install(browser, port, state, code="code", cookie=None):
    url = f"http://127.0.0.1:{port}/slack/oauth_redirect"
    headers = {"Cookie": f"slack-app-oauth-state={cookie or state}"}
    async with browser.get(url, params={"code": code, "state": state}, headers=headers) as answer:
        return answer.status


async def install(rig, browser, team):
    rig.slack.codes["code"] = team.user("ann")
    assert await end_install(browser, rig.bot.port, await begin_install(browser, rig.bot.port)) == 200
    await rig.wait(0)


async def uninstall(rig, team):
    team.token = "gone"
    await rig.slack.deliver(EVENT, removal := rig.slack.wrapped(team, {"type": "app_uninstalled"}))
    await rig.wait(0)
    return removal


async def test_a_game_plays_over_http_and_through_a_restart(rig):
    await rig.play(ROUND)
    await rig.restart("bob dm: sweet")
    log = await rig.play("wait 62")
    assert "ann +2 (total 2): statement (2)" in log.channel
    assert "bob +2 (total 2)" in log.channel


@pytest.mark.parametrize(
    "sign",
    [
        lambda body, now: {},
        lambda body, now: signed(body, now, "another secret"),
        lambda body, now: signed(body.replace("hello", "other"), now),
        lambda body, now: signed(body, now - 301),
        lambda body, now: signed(body, now) | {"X-Slack-Request-Timestamp": "soon"},
    ],
)
async def test_a_forged_or_stale_request_is_refused(rig, browser, caplog, sign):
    ann = rig.team.user("ann")
    body = json.dumps(rig.slack.in_dm(ann.dm, {"user": ann.id, "text": "hello"}))
    for _ in range(2):
        async with browser.post(
            rig.slack.request_urls[0], data=body, headers=sign(body, rig.clock.now())
        ) as got:
            assert got.status == 401
    await rig.wait(0)
    assert rig.log == []
    assert caplog.text.count("check SLACK_SIGNING_SECRET") == 1


async def test_slack_can_verify_the_address_and_a_balancer_the_worker(rig, browser):
    body = json.dumps({"type": "url_verification", "challenge": "abc"})
    async with browser.post(
        rig.slack.request_urls[0], data=body, headers=signed(body, rig.clock.now())
    ) as got:
        assert await got.json() == {"challenge": "abc"}
    async with browser.get(f"http://127.0.0.1:{rig.bot.port}/healthz") as got:
        assert got.status == 200
    async with browser.get(f"http://127.0.0.1:{rig.bot.port}/slack/install", allow_redirects=False) as got:
        assert got.status == 404


async def test_slacks_check_of_the_certificate_raises_no_alarm(rig, caplog):
    assert await rig.slack.check_certificate() == 200
    assert "signature" not in caplog.text


async def test_a_port_in_use_is_named(rig):
    with pytest.raises(Refusal, match=r"Address already in use\. Set PORT"):
        async with server.listening(aiohttp.web.Application(), "127.0.0.1", rig.bot.port, "Slack"):
            pass


async def test_an_install_welcomes_its_installer_and_outlasts_a_restart(shared, browser):
    await install(shared, browser, shared.team)
    assert "Hello!" in shared.log.to("ann")
    await shared.restart()
    assert "ann +2" in (await shared.play(f"{ROUND}\nwait 62")).channel


async def test_an_install_needs_its_own_fresh_state_and_a_real_code(shared, browser):
    port, codes = shared.bot.port, shared.slack.codes
    used, old = await begin_install(browser, port), await begin_install(browser, port)
    codes["code"] = shared.team.user("ann")
    assert await end_install(browser, port, "made-up") == 401
    assert await end_install(browser, port, used, cookie="another") == 400
    assert await end_install(browser, port, used, code="wrong") == 401
    assert await end_install(browser, port, used) == 401
    await shared.wait(601)
    assert await end_install(browser, port, old) == 401
    assert "code" in codes


async def test_workspaces_see_nothing_of_each_other(shared, browser):
    other = shared.slack.new_team("Other")
    for team in (shared.team, other):
        await install(shared, browser, team)
    await shared.play(f"{ROUND}\nwait 100")
    dee = Client(shared.slack, other.user("dee"))
    await dee.command("/wow leaderboard")
    await dee.open_home()
    await dee.command("/wow start")
    await shared.wait(0)
    there = "\n".join(slack_blocks.text(shown.blocks) for shown in other.shown)
    assert ("Players: dee" in there, "Nobody is on it yet" in there, "bob" in there) == (True, True, False)


async def test_an_uninstall_ends_that_workspaces_games_alone(shared, browser):
    other = shared.slack.new_team("Other")
    for team in (shared.team, other):
        await install(shared, browser, team)
    await shared.play(ROUND)
    await Client(shared.slack, other.user("dee")).command("/wow start")
    await shared.wait(0)
    shared.slack.calls.clear()
    await uninstall(shared, other)
    assert shared.slack.calls == []
    assert "ann +2" in (await shared.play("wait 62")).channel
    await install(shared, browser, other)
    await Client(shared.slack, other.user("dee")).command("/wow start")
    await shared.wait(0)
    assert shared.log.to("dee").count("Your lobby is open") == 2


async def test_an_uninstall_that_went_unheard_is_noticed_at_the_next_post(shared, browser):
    await install(shared, browser, shared.team)
    await shared.play(ROUND)
    for method in ("chat.postMessage", "chat.update"):
        shared.slack.fail(method, "account_inactive", times=99)
    await shared.play("wait 63")
    shared.slack.calls.clear()
    await shared.play("wait 7200")
    assert shared.slack.calls == []


async def test_late_news_of_an_uninstall_spares_a_new_install(shared, browser):
    await install(shared, browser, shared.team)
    removal = await uninstall(shared, shared.team)
    await shared.wait(30)
    await install(shared, browser, shared.team)
    await shared.play(ROUND)
    await shared.slack.deliver(EVENT, removal)
    assert "ann +2" in (await shared.play("wait 62")).channel


async def test_two_workers_share_installs_and_games(postgres_url, shared, browser, monkeypatch):
    async with open_slack(shared.settings, shared.clock, shared.slack.api_url) as second:
        settle_first = shared.settle

        async def settle():
            for _ in range(3):
                await second.parlor.tasks.settle()
                await settle_first()
                for worker in (second, shared):
                    await worker.parlor.check_workers()

        monkeypatch.setattr(shared, "settle", settle)
        shared.slack.request_urls.append(f"http://127.0.0.1:{second.port}/slack/events")
        await install(shared, browser, shared.team)
        await shared.play("ann: /wow rules\nann: /wow rules")
        shared.slack.codes["code"] = shared.team.user("ann")  # Installed again, so the token changes.
        assert await end_install(browser, second.port, await begin_install(browser, shared.bot.port)) == 200
        await shared.play(ROUND)
        log = await shared.play("wait 62")
    assert log.channel.count("ann +2 (total 2): statement (2)") == 1
    assert "bob +1 (total 1): sport" in log.channel


async def test_a_slow_look_up_of_the_token_holds_up_no_ack(shared, monkeypatch):
    reached, answered = asyncio.Event(), asyncio.Event()

    async def slowly(*_):
        reached.set()
        await answered.wait()
        return shared.team.token

    monkeypatch.setattr(ManyWorkspaces, "token", slowly)
    acknowledged = asyncio.ensure_future(shared.client("ann").command("/wow start"))
    await reached.wait()
    for _ in range(28):
        await shared.clock.advance(0.1, lambda: asyncio.sleep(0.001))
    assert await acknowledged
    answered.set()
    await shared.wait(0)
    assert "WOW lobby" in shared.log.channel
