"""What a page is sent and what it may do, tested on the frames themselves. Cards are S and T unless said."""

import asyncio
import json
from pathlib import Path

import aiohttp
import pytest

from bot.chat.events import Role, action
from bot.core.links import LINK_SECONDS, SESSION_SECONDS
from bot.core.open_table import OpenTable
from bot.pages.page import MOST_PAGES
from bot.pages.session import EXPIRED, GONE
from bot.runtime.inbound.dms import LONGEST_MESSAGE
from bot.runtime.inbound.floods import Floods
from bot.storage.sql.outage_reason import Unavailable
from bot.storage.tables import TableStore
from tests.games.wrummy.tables import game
from tests.rigs.page import pressed_link, terminal_link
from tests.scenarios.saved_games import saved
from tests.scenarios.woker_deals import stack
from tests.scenarios.wrummy_deals import always_deal

COLOURS = ("plain", "blue", "red", "green", "orange", "wild")
SLURS = (Path(__file__).parents[3] / "scripts/dictionary/lists/slurs.txt").read_text().split()
WOW = "ann: /wow start rounds:2\nbob press: Join\nann: /wow go"


@pytest.fixture
async def pair(connect, table):
    """Ann and Bob on their pages, in the first round of WOW."""
    await table.play(WOW)
    return [await connect(await pressed_link(table, name, ": /parlor web")) for name in ("ann", "bob")]


def faces(client):
    """Every card that the client has ever been sent."""

    def within(value):
        if isinstance(value, list) and len(value) == 3 and value[1] in COLOURS:
            yield value[0]
        elif isinstance(value, dict | list):
            for each in value.values() if isinstance(value, dict) else value:
                yield from within(each)

    return set(within(client.frames))


async def test_others_see_how_many_words_but_not_which_until_the_reveal(pair, table):
    ann, bob = pair
    await ann.type("sunset snorglet")
    await ann.press("Appeal snorglet")
    await bob.press("Score sheet")
    assert [seat.get("words") for seat in bob.game["seats"] if seat["name"] == "ann"] == [1]
    assert "sunset" not in bob.everything
    assert "snorglet" not in bob.everything
    await table.wait(62)
    await bob.until(lambda: "readings" in bob.game)
    assert [reading[1] for reading in bob.game["readings"]] == ["sunset"]
    assert "terminal:" not in bob.everything


@pytest.mark.config('[wow]\nfirst_cards = ["S", "M"]\nlast_cards = ["T", "D"]')
async def test_no_frame_holds_the_next_rounds_cards(pair, table):
    ann, _ = pair
    await table.wait(62)
    await ann.press("Score sheet")
    first, second = (await saved(table)).flips
    assert first != second
    assert faces(ann) == {first.first.upper(), first.last.upper()}
    assert "seed" not in ann.everything


async def test_a_page_gets_the_cards_no_sooner_than_the_channel(connect, table, monkeypatch):
    await table.play("ann: /wow start\nbob press: Join")
    ann, arrived, send = await connect(terminal_link(table, "ann")), asyncio.Event(), table.room.send

    async def slow(*post):
        await arrived.wait()
        return await send(*post)

    monkeypatch.setattr(table.room, "send", slow)
    await ann.press("Go")
    assert (ann.view["stage"], faces(ann)) == ("dealing", set())
    arrived.set()
    await ann.until(lambda: "game" in ann.view)
    assert ann.view["clock"]["ends"] - ann.frames[-1]["now"] == 60


@pytest.mark.parametrize("options", ["", "betting", "holdem", "stud betting"])
async def test_woker_sends_only_ones_own_and_the_face_up_cards(connect, table, monkeypatch, options):
    stack(monkeypatch, "abcdefghi jklmnopqr stuvwxyz")
    await table.play(f"ann: /woker start {options}\nbob press: Join\nann: /woker go")
    ann, watcher = [await connect(terminal_link(table, name)) for name in ("ann", "cy")]
    await table.play("bob dm: check\nbob dm: exchange j")
    for client in (ann, watcher):
        await client.press("Score sheet")
    hand = (await saved(table)).hand
    public = set((hand.community + "".join(holding.up for holding in hand.holdings)).upper())
    assert faces(watcher) == public
    assert faces(ann) == public | set(hand.holdings[0].cards.upper())


async def test_wrummy_sends_no_hidden_card_and_no_proof(connect, table, monkeypatch):
    always_deal(monkeypatch, game("jq|a", "cccc", waste="xt", stock="zzkv"))
    ann = await connect(terminal_link(table, "ann"))
    await ann.press("Start Wrummy")
    await ann.until(lambda: "piles" in ann.game)
    await ann.type("!build f1")
    assert faces(ann) == set("ACTV")
    await ann.type("!lay 1")
    assert faces(ann) == set("ACTVQ")
    assert "proof" not in ann.everything


async def test_opening_a_contests_link_starts_no_clock_and_shows_no_cards(connect, table):
    await table.play("ann: /wow daily")
    ann = await connect(await pressed_link(table, "ann"))
    assert (ann.view["stage"], faces(ann)) == ("ready", set())
    before = len(table.log)
    await ann.press("Start round")
    await ann.type("start")
    assert (ann.view["clock"]["seconds"], faces(ann)) == (60, {"S", "T"})
    await table.wait(62)
    await ann.until(lambda: ann.view["stage"] == "over")
    assert ann.view["screen"]["buttons"][0][0]["label"] == "Start round"
    assert table.log[before:] == []


async def test_a_slur_is_never_sent_back(pair, table, lexicon):
    ann, _ = pair
    slur = min(word for word in SLURS if word.isalpha() and lexicon.hides_slur(word) and len(word) > 5)
    await ann.type(slur)
    assert [entry[0] for entry in ann.game["entries"]] == ["•••"]
    assert slur not in ann.everything


async def test_a_link_can_be_reused_until_it_expires_and_its_session_lasts_a_day(connect, table):
    url = await pressed_link(table, "ann", ": /wrummy start\nann press: Play in browser")
    ann, again = await connect(url), await connect(url)
    assert ann.view["title"] == again.view["title"] == "Wrummy"
    await table.wait(LINK_SECONDS)
    assert (await connect(url)).ended == EXPIRED
    assert (await again.connect()).ended is None
    await table.wait(SESSION_SECONDS - LINK_SECONDS)
    assert await ann.move(action="") is None
    assert ann.frames[-1]["ended"] == (await again.connect()).ended == EXPIRED


async def test_an_altered_link_gets_nothing_but_a_refusal(connect, table):
    url = terminal_link(table, "ann")
    address, _, token = url.partition("/#")
    swapped = [
        token[:n] + ("A" if token[n] != "A" else "B") + token[n + 1 :] for n in (12, 70, len(token) - 1)
    ]
    for altered in (*swapped, token[:-3], token + "AA", token.replace("terminal", "x"), "", "terminal.é"):
        client = await connect(f"{address}/#{altered}")
        assert await client.receive() is None
        assert [set(frame) for frame in client.frames] == [{"now", "ended"}]


async def test_a_kick_ends_the_session(pair, table):
    _, bob = pair
    await table.play("ann: /wow kick player:@bob")
    await bob.until(lambda: bob.ended)
    assert "removed" in (await bob.connect()).ended


async def test_a_ban_ends_the_session_and_takes_the_seat(pair, table):
    _, bob = pair
    table.parlor.services.members.note("terminal:server", "terminal:@bob", Role.GONE)
    assert await bob.type("start") is None
    await table.wait(1)
    assert bob.ended
    assert (await saved(table)).player("terminal:@bob").kicked


async def test_forgetting_ends_every_session_that_came_before(connect, table):
    daily = ": /wow daily\nann press: Play in browser"
    idle = await connect(await pressed_link(table, "ann", daily))
    await table.play("ann: /wrummy start")
    playing = await connect(await pressed_link(table, "ann"))
    await table.play("ann: /parlor forget\nann press: Erase it all\nwait 1")
    await playing.until(lambda: playing.ended)
    assert await idle.press("Start round") is None
    assert "erased" in (await idle.connect()).ended
    assert not (await connect(await pressed_link(table, "ann", daily))).ended


async def test_a_page_cannot_forge_a_button_or_use_anothers(pair, connect, table):
    _, bob = pair
    await table.play("cy: /wrummy start")
    theirs = (await connect(terminal_link(table, "cy"))).view["table"]
    anns = (await connect(terminal_link(table, "ann"))).frames[0]["games"][0]["buttons"][0]["action"]
    forged = [
        action("parlor mydata"),
        action("parlor forget", bob.view["table"]),
        action("wrummy board", theirs),
    ]
    for sent in (*forged, anns, f"{'0' * 24}~{forged[0]}", "~", "|||"):
        assert (await bob.move(action=sent))["refused"]
    assert (await bob.type("!resign", table=theirs))["refused"]


async def test_a_link_carries_no_moderators_powers(connect, table):
    await table.play("ann: /parlor help\nbob: /wow start\nann press: Join")
    ann = await connect(await pressed_link(table, "ann"))
    assert (await ann.move(action=action("wow stop", ann.view["table"])))["refused"]


@pytest.mark.parametrize(
    ("linked", "other"),
    [
        ("ann: /wow start", "ann: /wow leave\nann: /wow start\nann: /wow go"),
        ("ann: /wow start", "ann: /wow leave\nann: /woker start\nann: /woker go"),
        ("ann: /wow daily", "ann: /wow start\nann: /wow go"),
        ("ann: /wow daily", "ann: /wow practice\nann press: Start"),
        ("ann: /wow practice", "ann: /wow daily\nann press: Start round"),
        ("ann: /wow duel opponent:@bob", "ann: /wow duel opponent:@cy\nann press: Start round"),
    ],
)
async def test_a_link_shows_no_other_table_or_contest(connect, table, linked, other):
    await table.play(linked)
    url = await pressed_link(table, "ann")
    ann = await connect(url)
    await table.play(other)
    theirs = (await connect(terminal_link(table, "ann"))).view
    assert theirs["stage"] == "playing"
    assert (await ann.move(text="start", table=theirs["table"], step=theirs["step"]))["refused"]
    for client in (await ann.connect(), await connect(url)):
        assert (client.frames[0]["games"], faces(client)) == ([], set())
        assert theirs["table"] not in client.everything


async def test_a_link_whose_table_is_gone_says_so(connect, table):
    await table.play(WOW)
    url = await pressed_link(table, "ann")
    ann = await connect(url)

    async def remove(job):
        await job.tables.remove(ann.view["table"])

    await table.parlor.engine.run(remove)
    await ann.until(lambda: ann.ended)
    assert ann.ended == (await connect(url)).ended == GONE


async def test_with_no_table_chat_offers_a_game_and_no_link(site, table):
    answer = (await table.play("ann: /parlor web")).last("ann")
    assert (list(answer.buttons), list(answer.links)) == (["Start WOW", "Start WOKER", "Start Wrummy"], [])


async def test_a_move_that_is_sent_again_has_one_effect_even_after_a_restart(connect, table):
    ann = await connect(terminal_link(table, "ann"))
    await ann.press("Start Wrummy")
    await ann.until(lambda: "piles" in ann.game)
    stock = ann.game["stock"]
    for _ in range(2):
        assert await ann.type("!draw", key="k") == {"key": "k"}
    await table.restart()
    assert await (await ann.connect()).type("!draw", key="k") == {"key": "k"}
    assert ann.game["stock"] == stock - 3


async def test_a_refused_move_that_is_sent_again_is_not_confirmed(pair, table):
    ann, _ = pair
    step = ann.view["step"]
    await table.wait(65)
    assert (await ann.type("start", key="k", step=step))["refused"]
    await table.restart()
    assert (await (await ann.connect()).type("start", key="k", step=step))["refused"]


async def test_a_move_that_is_not_saved_is_not_confirmed_though_its_table_moves_on(pair, table, monkeypatch):
    ann, _ = pair
    inbox = table.parlor._inbox

    async def behind_while_the_round_ends(*_, **__):
        monkeypatch.undo()
        await table.parlor.engine.run(next_step)
        return False

    async def next_step(job):
        current = await job.tables.get(ann.view["table"])
        job.track(OpenTable(job, current)).table.step += 1

    monkeypatch.setattr(inbox, "_catch_up", behind_while_the_round_ends)
    step = ann.view["step"]
    answer = await ann.type("start")
    assert (answer.get("refused"), ann.view["step"]) == (True, step + 1)


async def test_a_move_is_not_answered_unless_it_is_saved(pair, table, monkeypatch):
    ann, _ = pair

    async def full(_store):
        raise Unavailable("the disk is full")

    with monkeypatch.context() as broken:
        broken.setattr(TableStore, "flush", full)
        assert await ann.type("start", key="k") is None
    assert "start" not in json.dumps(ann.game.get("entries"))
    await table.wait(10)
    await (await ann.connect()).type("start", key="k")
    assert ann.game["entries"] == [["start", 1, ""]]


async def test_a_word_from_an_earlier_round_does_not_count_in_the_next(pair, table):
    ann, _ = pair
    step = ann.view["step"]
    await table.wait(80)
    assert (await ann.type("start", step=step))["refused"]
    assert (ann.game["entries"], ann.game["heading"]) == ([], "Round 2 of 2")


async def test_the_limits_of_dms_apply(pair, table, monkeypatch):
    ann, bob = pair
    assert (await ann.type("a" * (LONGEST_MESSAGE + 1)))["refused"]
    await ann.type(" ".join(f"w{a}{b}" for a in "abcdefghijk" for b in "abcdefghijk"))
    assert len(ann.game["entries"]) == 100
    monkeypatch.setattr(table.parlor._inbox, "_floods", Floods(2))
    await table.play("bob dm: start")
    await bob.type("street")
    assert (await bob.type("sport"))["refused"]
    assert len(bob.game["entries"]) == 2


async def test_a_frame_that_is_no_move_closes_the_socket_and_nothing_else(pair, table, caplog):
    ann, _ = pair
    for frame in (
        "{",
        "[]",
        '{"key": 1}',
        '{"key": "a b"}',
        '{"key": "k", "text": "\\ud800"}',
        "x" * 300_000,
    ):
        await ann.socket.send_str(frame)
        while await ann.receive():
            pass
        await ann.connect()
    await ann.type("start\0street")
    assert len(ann.game["entries"]) == 2
    assert "ERROR" not in caplog.text


async def test_one_person_has_only_so_many_pages(connect, table):
    first, *_ = [await connect(terminal_link(table, "ann")) for _ in range(MOST_PAGES + 1)]
    await first.until(lambda: first.ended)


async def test_the_socket_refuses_another_sites_page(site, http):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await http.ws_connect(f"{site.address}/socket", origin="https://example.com")
    await (await http.ws_connect(f"{site.address}/socket", origin=site.address)).close()


async def test_the_page_may_load_nothing_from_elsewhere_and_serves_only_its_own_files(site, http):
    async with http.get(site.address) as page:
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert page.headers["Referrer-Policy"] == "no-referrer"
    async with http.get(site.address, headers={"If-None-Match": page.headers["ETag"]}) as again:
        assert again.status == 304
    for path in ("static/..%2Fserver.py", "static/frames.d.ts", "nothing"):
        async with http.get(f"{site.address}/{path}") as response:
            assert response.status == 404
