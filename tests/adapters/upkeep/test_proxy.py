"""Every call and socket of both platforms goes through HTTPS_PROXY, unless NO_PROXY exempts it."""

import asyncio
import os
import ssl

import aiohttp
import discord
import pytest

from adapters.discord import serve as discord_serve
from adapters.proxy import proxy_address
from bot.support.clock import ManualClock, SystemClock
from games.common import Refusal
from tests.adapters.slack.test_slack_http import install
from tests.adapters.upkeep.loopback_proxy import HERE, Proxy
from tests.rigs.base import START
from tests.rigs.discord_server import TOKEN, StandIn
from tests.rigs.slack_events import SIGNING_SECRET
from tests.rigs.slack_sim import APP_TOKEN, CLIENT_ID, CLIENT_SECRET, Slack

pytestmark = pytest.mark.filterwarnings("ignore:BasicAuth is deprecated")  # In the SDK.


@pytest.fixture(autouse=True)
def _no_other_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
async def proxy(tmp_path, monkeypatch):
    """Each stand-in for Slack that starts is put behind a TLS front."""
    proxy, start = Proxy(tmp_path), Slack.start
    await proxy.start()

    async def start_behind_a_front(slack):
        await start(slack)
        slack.url = await proxy.front(slack.url)
        slack.api_url = f"{slack.url}/api/"

    trusting = ssl.create_default_context(cafile=proxy.certificate)
    monkeypatch.setattr("aiohttp.connector._SSL_CONTEXT_VERIFIED", trusting)
    monkeypatch.setattr(Slack, "start", start_behind_a_front)
    monkeypatch.setenv("HTTPS_PROXY", proxy.url)
    yield proxy
    proxy.close()


@pytest.fixture(params=["", f"example.com, {HERE}"], ids=["proxied", "exempt"])
def check_way(request, proxy, monkeypatch):
    """Checks that these requests were made, and that nothing went the other way."""
    monkeypatch.setenv("NO_PROXY", request.param)

    def check_way(*requests):
        right, wrong = (proxy.direct, proxy.tunnelled) if request.param else (proxy.tunnelled, proxy.direct)
        assert [each for each in requests if each not in b"".join(right)] == []
        assert wrong == []

    return check_way


@pytest.fixture
async def discord_front(proxy, monkeypatch):
    async with StandIn(ManualClock(START)).serving() as server:
        server.url = server.gateway.url = await proxy.front(server.url)
        monkeypatch.setattr(discord.http.Route, "BASE", f"{server.url}/api")
        yield server


async def test_slacks_calls_socket_replies_and_uploads(check_way, open_rig):
    rig = await open_rig("slack")
    log = await rig.play("ann: /wow help\nann: /wow start rounds:1\nann: /wow go\nann dm: street\nwait 90")
    assert "street" in log.to("ann")
    rig.team.user("mod").admin = True
    await rig.play("mod: /parlor export")
    check_way(b"POST /api/chat.postMessage", b"GET /socket/", b"POST /respond/", b"POST /upload/")


async def test_slacks_install(check_way, settings, open_rig):
    slack = settings.slack
    slack.signing_secret, slack.client_id, slack.client_secret = SIGNING_SECRET, CLIENT_ID, CLIENT_SECRET
    rig = await open_rig("slack")
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as browser:
        await install(rig, browser, rig.team)
    check_way(b"POST /api/oauth.v2.access", b"POST /api/auth.test")


async def test_discords_calls_socket_uploads_and_downloads(check_way, discord_front, settings):
    server, settings.discord.token = discord_front, TOKEN
    ann = server.member("ann")
    running = asyncio.create_task(discord_serve.serve(settings, ManualClock(START)))
    try:
        await server.until("WS 2")
        await server.slash(ann, "wow start", rounds=1)
        await server.slash(ann, "wow go")
        await server.until_posted(ann, "Round 1")
        address = f"{server.url}/api/list.txt"
        file = {"id": "1", "filename": "list.txt", "size": 6, "url": address, "proxy_url": address}
        server.backend.create_message(server.backend.get_dm_channel(ann).id, ann, "", attachments=[file])
        await server.until("GET /list.txt")
    finally:
        running.cancel()
        await asyncio.wait([running])
    check_way(b"Upgrade: websocket", b"POST /api/interactions/", b"multipart/form-data", b"GET /api/list.txt")


async def test_the_doctor_takes_the_same_way(check_way, discord_front, doctor):
    assert "problem" not in await doctor()
    check_way(b"GET /api/users/@me", b"POST /api/auth.test")


async def test_a_wrong_password_points_to_the_proxy_and_is_not_shown(
    proxy, discord_front, doctor, monkeypatch
):
    monkeypatch.setenv("HTTPS_PROXY", proxy.url.replace("p%40ss", "mistyped"))
    printed = await doctor()
    assert printed.count("HTTPS_PROXY") == 2
    assert "mistyped" not in printed
    assert proxy.direct == proxy.tunnelled == []


@pytest.fixture
async def doctor(proxy, cli, database_url, monkeypatch, capsys):
    await (slack := Slack(SystemClock())).start()
    monkeypatch.setattr("adapters.slack.api.SLACK_API", slack.api_url)
    monkeypatch.setenv("SLACK_BOT_TOKEN", slack.new_team().token)
    monkeypatch.setenv("SLACK_APP_TOKEN", APP_TOKEN)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)

    async def doctor():
        await cli(database_url, "doctor")
        return capsys.readouterr().out

    yield doctor
    await slack.close()


@pytest.mark.parametrize("name", ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY"])
@pytest.mark.parametrize(
    "typed", ["proxy.test:3128", " http://proxy.test:3128/ ", '"http://proxy.test:3128"']
)
def test_the_address_is_read_as_people_write_it(monkeypatch, name, typed):
    monkeypatch.setenv(name, typed)
    assert str(proxy_address().origin()) == "http://proxy.test:3128"


@pytest.mark.parametrize(
    "typed", ["socks5://proxy.test", "http://it:se/cret@proxy.test", "http://proxy.test:x"]
)
def test_an_address_that_cannot_work_is_refused(monkeypatch, typed):
    monkeypatch.setenv("HTTPS_PROXY", typed)
    with pytest.raises(Refusal, match="HTTPS_PROXY must name"):
        proxy_address()
