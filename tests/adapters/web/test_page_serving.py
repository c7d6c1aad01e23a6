"""The page as it is deployed: one address, the Procfile's two processes, several workers, and the doctor."""

import asyncio
import json
import os
import signal
import sys
from contextlib import AsyncExitStack
from copy import deepcopy
from types import SimpleNamespace

import pytest
from aiohttp import web

from adapters.config import load_settings
from adapters.findings import Severity
from adapters.serving import open_site
from adapters.slack.serve import open_slack
from adapters.terminal import pages
from adapters.upkeep.hosting import own_platforms
from adapters.upkeep.scrubbing import scrubber
from adapters.web import doctor, server
from adapters.web.address import page_address
from bot.support.clock import ManualClock, SystemClock
from games.common import Refusal
from tests.rigs.base import START
from tests.rigs.page import Client, pressed_link, terminal_link
from tests.rigs.slack_events import PUBLIC_URL, SIGNING_SECRET
from tests.rigs.slack_sim import APP_TOKEN
from tests.scenarios.woker_deals import TWO

WOW = "ann: /wow start rounds:3\nbob press: Join\nann: /wow go"


@pytest.fixture
def settings(settings):
    settings.web.public_url, settings.web.port, settings.slack.port = PUBLIC_URL, 0, 0
    return settings


def in_role(settings, role):
    copy = deepcopy(settings)
    copy.run.role = role
    return copy


async def through(site, http, url):
    """A page that the proxy has sent to this process. As a browser does, it tries until the bot is there."""
    client = Client(http, url.replace(PUBLIC_URL, f"http://127.0.0.1:{site.port}"))
    while not (await client.connect()).view:
        assert not client.ended
    return client


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" Parlor.Example.com/ ", "https://parlor.example.com"),
        ("https://example.com:443/games/", "https://example.com/games"),
        ("http://localhost:3000", "http://localhost:3000"),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, address):
    assert page_address(typed) == address


@pytest.mark.parametrize("typed", ["http://example.com", "parlor", "https://a.com/#x", "https://u:p@a.com"])
def test_an_address_that_would_not_be_safe_is_refused(typed):
    with pytest.raises(Refusal, match="WORDPARLOR_PUBLIC_URL"):
        page_address(typed)


def test_the_web_process_takes_port_and_needs_postgresql_to_reach_the_worker(monkeypatch):
    given = {"PORT": "5000", "WORDPARLOR_ROLE": "web", "DISCORD_TOKEN": "t", "WORDPARLOR_PUBLIC_URL": "a.com"}
    for name, value in given.items():
        monkeypatch.setenv(name, value)
    settings = load_settings(None)
    assert (settings.web.host, settings.web.port) == ("", 5000)
    with pytest.raises(Refusal, match="PostgreSQL"):
        own_platforms(settings)
    settings.database.url = "postgres://127.0.0.1/parlor"
    assert own_platforms(settings) == []


async def test_no_log_shows_a_link(site, table, settings):
    assert scrubber(settings)(terminal_link(table, "ann")) == f"{site.address}/#[hidden]"


async def test_of_two_workers_the_web_one_carries_pages_to_the_one_on_discord(
    settings, postgres_url, open_rig, http
):
    settings.database.url, settings.discord.token = postgres_url, "a token"
    clock = SystemClock()
    async with (
        open_site(in_role(settings, "web"), clock) as front,
        open_site(in_role(settings, "worker"), clock) as back,
    ):
        rig = await open_rig("discord")
        await rig.play(WOW)
        ann = await through(front, http, await pressed_link(rig, "ann"))
        await ann.type("start " + "é" * 9000)  # More than one notification holds.
        await rig.play("bob dm: street sweet")
        await ann.until(lambda: [seat["words"] for seat in ann.game["seats"]] == [2, 1])

        await rig.restart()
        while await ann.receive():
            pass
        ann = await through(front, http, f"{ann.address}/#{ann.token}")
        assert ann.game["entries"][0] == ["start", 1, ""]
        await ann.socket.close()
        await ann.gone_from(rig)
        assert not back.served["discord"].by_person.every()


async def test_pages_on_two_workers_for_slack_see_each_others_moves(settings, postgres_url, open_rig, http):
    settings.database.url, settings.slack.signing_secret = postgres_url, SIGNING_SECRET
    async with AsyncExitStack() as stack:
        alike = in_role(settings, "all")
        first = await stack.enter_async_context(open_site(alike, SystemClock()))
        rig = await open_rig("slack")
        await rig.play(WOW)
        links = [await pressed_link(rig, name) for name in ("ann", "bob")]
        second = await stack.enter_async_context(open_site(alike, SystemClock()))
        other = await stack.enter_async_context(open_slack(settings, rig.clock, rig.slack.api_url))
        await other.parlor.tasks.settle()
        ann, bob = await through(first, http, links[0]), await through(second, http, links[1])
        await ann.type("start")
        await bob.type("street sweet")
        for page in (ann, bob):
            await page.until(lambda page=page: [seat["words"] for seat in page.game["seats"]] == [2, 1])


async def test_under_socket_mode_slack_fetches_pictures_from_the_address(settings, open_rig, http):
    async def download(link):
        async with http.get(link.replace(PUBLIC_URL, f"http://127.0.0.1:{site.port}")) as got:
            return await got.read()

    settings.slack.app_token = APP_TOKEN
    async with open_site(settings, ManualClock(START)) as site:
        rig = await open_rig("slack")
        rig.slack.download = download
        assert (await rig.play(TWO.format("holdem"))).last("ann").alt
        assert not [call for call in rig.slack.calls if "upload" in call.lower()]
        await rig.stop()  # What is left is all that the Procfile's web process has.
        link, picture = rig.slack.fetched.popitem()
        assert await download(link) == picture


async def verdicts(settings, port):
    settings.web.public_url = f"http://127.0.0.1:{port}"
    return [verdict async for verdict, _ in doctor.check(settings)]


async def test_the_doctor_tells_the_page_from_a_proxy_without_sockets_and_from_a_stranger(site, settings):
    assert await verdicts(settings, site.port) == [Severity.OK]
    for body in (server.files()["index.html"].plain, b"It works!"):

        async def page(_request, body=body):
            return web.Response(body=body)

        app = web.Application()
        app.router.add_get("/", page)
        async with server.listening(app, "127.0.0.1", 0, "a test") as port:
            assert await verdicts(settings, port) == [Severity.PROBLEM]
    assert await verdicts(settings, port) == [Severity.NOTE]


async def test_play_web_prints_a_link_for_each_name(tmp_path, http):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "wordparlor", "play", "--web", "Ann", "Bob", "--json"),
        env=os.environ | {"DATABASE_URL": f"sqlite:///{tmp_path}/play.db", "PORT": "0"},
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        links = [json.loads(await process.stdout.readline()) for _ in range(2)]
        assert [(link["player"], link["url"][:17]) for link in links] == [
            (n, "http://127.0.0.1:") for n in ("Ann", "Bob")
        ]
        ann, bob = [await Client(http, link["url"]).connect() for link in links]
        await ann.press("Offer a duel")
        await bob.until(lambda: "Accept" in bob.everything)
        await bob.press("Accept")
        await ann.until(lambda: "The duel is on" in str(ann.view))
    finally:
        process.send_signal(signal.SIGINT)
    assert await process.wait() == 0


def test_lan_picks_the_home_networks_address(monkeypatch):
    def adapters(*addresses):
        ips = [SimpleNamespace(ip=address, is_IPv4=True) for address in addresses]
        monkeypatch.setattr(pages.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])

    adapters("127.0.0.1", "172.17.0.1", "192.168.1.20", "10.8.0.2")
    assert pages.home_address() == "192.168.1.20"
    adapters("127.0.0.1")
    with pytest.raises(Refusal, match="no home network"):
        pages.home_address()
