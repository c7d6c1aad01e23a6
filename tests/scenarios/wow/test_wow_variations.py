import pytest

from adapters.terminal.room import SERVER
from bot.storage import servers
from tests.scenarios.answers import refused, tells
from tests.scenarios.saved_games import saved
from tests.scenarios.wow_tables import BREAK, answer, begin, cards, rounds, to_reveal


async def test_quick_is_ten_rounds(table):
    assert "Round 1 of 10" in (await begin(table, "quick")).channel
    assert "ann wins" in (await rounds(table, 10, ann="start", bob="!done")).channel


async def test_a_longer_timer(table):
    assert tells((await begin(table, "timer:600")).channel, "600 seconds")
    assert "ann +1" in (await table.play("wait 599\nann dm: start\nwait 3")).channel


@cards("K/W", "K/O/P")
async def test_choice_cards(table):
    assert "start with K or W and end with K, O or P" in (await begin(table)).channel
    assert (
        "ann +4 (total 4): wisecrack (2), kiosk, whoop"
        in (await to_reveal(table, ann="kiosk whoop wisecrack")).channel
    )


@cards("S", "3")
async def test_a_number_card(table):
    flip = (await begin(table)).channel
    assert "start with S and have exactly 3 letters. 1 point each." in flip
    assert tells(flip, "W", 3, "web", "wig", 1)
    assert "ann +2 (total 2): sun, sky" in (await to_reveal(table, ann="sun start sky")).channel


@cards("G", "S")
async def test_advanced(table):
    assert "No plurals." in (await begin(table, "advanced:true")).channel
    log = await to_reveal(table, ann="games glass")
    assert tells(log.to("ann"), "❌ games", "plural")
    assert "ann +1 (total 1): glass" in log.channel


@cards("F", "R")
async def test_two_spellings_cross_each_other_out(table):
    await begin(table)
    assert "flavour by ann" in (await to_reveal(table, ann="flavor", bob="flavour")).to("bob")


async def test_lenient_spelling(table):
    await begin(table, "spelling:lenient")
    log = await to_reveal(table, ann="statment", bob="statement")
    assert "statement (2) (for statment)" in log.to("ann")
    assert "bob +0" in log.channel


@pytest.mark.config(
    '[wow]\nfirst_cards = ["S"]\nlast_cards = ["T"]\n[words]\nallow = ["snorft"]\nblock = ["start"]'
)
async def test_the_operators_own_words(table):
    await begin(table)
    log = await to_reveal(table, ann="start snorft")
    assert tells(log.to("ann"), "❌ •••", "not allowed")
    assert "ann +1 (total 1): snorft" in log.channel


async def test_a_servers_own_words_hold_from_the_receipt_to_the_podium(table):
    theirs = servers.ServerSettings(allow=("snorft",), block=("start",))
    await table.parlor.engine.run(lambda job: servers.save(job.connection, SERVER, theirs))
    await begin(table, "rounds:1")
    log = await to_reveal(table, ann="start snorft")
    assert tells(log.to("ann"), "❌ •••", "not allowed")
    assert "ann +1 (total 1): snorft" in log.channel
    assert "ann · 1 point" in (await table.play(BREAK)).channel


async def test_a_handicap_race_with_a_target_for_each_player(rig):
    lobby = await rig.play("ann: /wow start target:6 first:@ann\nbob: /wow join target:2")
    assert "ann (target 6), bob (target 2)" in lobby.channel
    await rig.play("ann: /wow go")
    reveal = (await to_reveal(rig, ann="start sport split", bob="sweet street")).channel
    assert "bob +2 (total 2 of 2)" in reveal
    assert tells(reveal, "bob", "target", "first")
    podium = (await rig.play(BREAK)).channel
    assert "bob wins" in podium
    assert "ann · 3 of 6 points" in podium


async def test_the_host_can_turn_a_lobby_into_a_race(table):
    log = await table.play(
        "ann: /wow start quick\nbob: /wow join\nann: /wow handicap 10 @bob\nann: /wow bot 50"
    )
    assert "ann (target 30), bob (target 10), Quill 🤖 (medium, target 50)" in log.channel
    await refused(table, "bob: /wow handicap 1", "host")
    await table.play("ann: /wow go")
    await refused(table, "ann: /wow handicap 1", "before")


async def test_a_race_can_be_called_off_in_the_lobby(table):
    await table.play("ann: /wow start\nbob: /wow join\nann: /wow handicap 5 @bob\nann press: Options")
    assert not tells((await table.play("ann press: Handicap")).last("channel").text, "target")
    await table.play("ann: /wow go")
    assert not (await saved(table)).options.race


async def test_options_that_do_not_go_together_change_nothing(table):
    await refused(table, "ann: /wow start handicap rounds:3", "quick", "rounds")
    await table.play("ann: /wow start")
    await refused(table, "bob: /wow join target:5", "race")
    assert "Players: ann\n" in await answer(table, "bob: /wow status")


@pytest.mark.parametrize(
    ("first", "reader"), [("", "Quill 🤖"), ("first:@bob", "bob"), ("first:@zed", "Quill 🤖")]
)
async def test_the_last_to_join_reads_first_unless_a_player_is_named(table, first, reader):
    log = await table.play(f"ann: /wow start {first}\nbob: /wow join\nann: /wow bot\nann: /wow go")
    assert f"{reader} reads first." in log.last("channel").text


async def test_one_person_can_play_alone(table):
    assert "reads first." not in (await begin(table, "rounds:1", others="")).channel
    assert "ann wins" in (await rounds(table, 1, ann="start")).channel


async def test_the_table_is_told_when_the_first_reader_never_sat_down(table):
    await table.play("ann: /wow start first:zed\nbob: /wow join")
    log = await table.play("ann: /wow go")
    assert tells(log.channel, "no seat", "bob")
    assert next(iter((await saved(table)).lists)) == table.room.person("bob").id
    assert "zed" not in log.channel


async def test_a_word_sent_on_the_deadline_is_late(table):
    await begin(table)
    assert tells((await table.play("wait 59\nann dm: start")).to("ann"), "1 second")
    assert (await table.play("wait 1\nann dm: sport")).to("ann")
    assert "ann +1 (total 1): start\n" in (await table.play("wait 2")).channel


async def test_a_latecomer_cannot_steal_a_race_with_a_low_target(table):
    await table.play("ann: /wow start target:20\nbob: /wow join target:10\nann: /wow go")
    await refused(table, "cy: /wow join target:1", "10")
    await table.play("cy: /wow join target:10")
    assert [player.target for player in (await saved(table)).players] == [20, 10, 10]
