"""What a sore loser might try at a table. Ann is the host, and the cards are S and T."""

import re
from functools import partial
from itertools import product

import pytest
from msgspec.structs import replace

from bot.chat.events import Role
from bot.core.job import Job
from bot.table import flow, seating
from bot.table.opening import open_hostless
from tests.scenarios.woker_deals import stack
from tests.scenarios.wow_tables import BREAK, CHANNEL, SERVER, WINDOW, answer, begin, rounds, to_reveal

BOB_LEADS = {"ann": "start", "bob": "statement sweet"}
ANN_LEADS = {"ann": "statement sweet", "bob": "start"}
BLIND = [f"s{a}{b}{c}t" for a, b, c in product("qxz", "qxzj", "qxzj")]


def changes(table):
    found = re.findall(r"\d\. (\w+) · .* rating \d+ \(([+-]\d+)\)", table.log.channel)
    return {name: int(change) for name, change in found}


def order(table):
    return list(dict.fromkeys(re.findall(r"\d\. (\w+)(?: 🤖)? · ", table.log.channel)))


async def wins(table, game="wow"):
    board = await answer(table, f"ann: /{game} leaderboard")
    return re.findall(r"(\w+) · 1 win", board)


@pytest.mark.parametrize(
    "trick", ["ann: /wow kick @bob", "ann: /wow stop", "ann: /wow pause", "bob: /wow leave"]
)
async def test_after_the_last_reveal_the_result_stands(table, trick):
    await begin(table)
    await rounds(table, 4, **BOB_LEADS)
    await to_reveal(table, **BOB_LEADS)
    await table.play(f"{trick}\n{BREAK}")
    assert (await wins(table), changes(table)) == (["bob"], {"bob": 24, "ann": -24})


async def test_coming_back_after_the_last_reveal_is_too_late(table):
    await begin(table)
    await rounds(table, 4, **BOB_LEADS)
    await table.play("bob: /wow leave")
    await to_reveal(table, ann="start")
    await table.play(f"bob: /wow join\n{BREAK}")
    assert await wins(table) == ["ann"]


async def test_kicking_the_leader_is_a_loss_however_much_is_scored_afterwards(table):
    await begin(table)
    await rounds(table, 2, **BOB_LEADS)
    await table.play("ann: /wow kick @bob")
    await rounds(table, 3, ann="statement sweet street sport")
    assert (await wins(table), changes(table)) == ([], {"ann": -24})
    assert "bob · 0 wins · 6 points" in await answer(table, "ann: /wow leaderboard")


async def test_a_kicked_players_open_list_is_still_read(table):
    await begin(table, others="bob cy")
    await rounds(table, 4, ann="statement", bob="start", cy="sweet")
    await table.play("bob dm: superintendent settlement supplement street\nann: /wow kick @bob")
    await rounds(table, 1, ann="sport", cy="sweet")
    assert (await wins(table), order(table)[0], changes(table)["ann"]) == ([], "bob", 0)


async def test_kicking_someone_who_is_behind_earns_nothing_from_them(table):
    await begin(table, others="bob cy")
    await rounds(table, 2, ann="statement street", bob="supplement", cy="sweet")
    await table.play("ann: /wow kick @cy")
    await rounds(table, 3, ann="statement street", bob="supplement")
    assert (await wins(table), changes(table)) == (["ann"], {"ann": 12, "bob": -12})


async def test_timing_the_leader_out_is_a_kick(table):
    await begin(table)
    await rounds(table, 2, **BOB_LEADS)
    await table.parlor.engine.run(partial(seating.expel, subject=f"{SERVER} {table.room.person('bob').id}"))
    await rounds(table, 3, ann="statement sweet street sport")
    assert (await wins(table), changes(table)) == ([], {"ann": -24})


@pytest.mark.parametrize("by_form", [0, 4])
async def test_a_timed_out_member_who_sends_only_words_cannot_win(table, monkeypatch, by_form):
    async def role_of(_server, person):
        return Role.TIMED_OUT if person == table.room.person("bob").id else Role.MEMBER

    await begin(table)
    capabilities = replace(table.parlor.services.platform.capabilities, time_outs=True)
    monkeypatch.setattr(Job, "capabilities", capabilities)
    monkeypatch.setattr(table.parlor.services.members, "_role_of", role_of)
    for _ in range(by_form):
        await table.play("bob press: Enter words\nbob form: statement sweet")
        await rounds(table, 1, ann="start")
    await rounds(table, 5 - by_form, **BOB_LEADS)
    assert (await wins(table), order(table)) == ([], ["bob", "ann"])


async def test_computer_players_cannot_be_added_or_kicked_for_gain(table):
    await table.play("ann: /wow start rounds:5\nbob: /wow join\nann: /wow bot hard\nann: /wow go")
    await rounds(table, 2, ann="sprint", bob="stoat")
    await table.play("ann: /wow bot easy\nann: /wow kick Sage")
    await rounds(table, 3, ann="statement superintendent settlement supplement street sport", bob="sweet")
    assert (await wins(table), order(table)) == ([], ["ann", "Sage", "bob"])


async def test_tied_winners_gain_most(table):
    await begin(table, others="bob cy dee eve fay")
    await rounds(table, 1, ann="start", bob="sweet", cy="sport", dee="street", eve="split", fay="!done")
    await rounds(table, 1, ann="start", bob="sweet", cy="sport", dee="street", eve="!done", fay="!done")
    await rounds(table, 1, ann="start", bob="sweet", cy="sport", dee="!done", eve="!done", fay="!done")
    await rounds(table, 2, **dict.fromkeys(("ann", "bob", "cy", "dee", "eve", "fay"), "sxxxt"))
    ann, bob, cy, dee, eve, fay = changes(table).values()
    assert ann == bob == cy > max(0, dee)
    assert dee > eve > fay


async def test_a_friend_who_only_presses_done_is_no_opponent(table):
    await begin(table)
    await rounds(table, 5, ann="start", bob="!done")
    assert (await wins(table), changes(table)) == ([], {})


async def test_friends_who_only_press_done_earn_a_loser_nothing(table):
    await begin(table, others="bob cy dee eve")
    await rounds(table, 5, **BOB_LEADS, cy="!done", dee="!done", eve="!done")
    assert changes(table)["ann"] < 0


@pytest.mark.parametrize("words", ["!done", "planets !done"])
async def test_partners_alone_are_one_side(table, monkeypatch, words):
    stack(monkeypatch, "planetsox")
    await table.play("ann: /woker start stud hands:5 teams\nbob press: Join\nann: /woker go")
    await table.play(f"ann dm: {words}\nbob dm: {words}\n{BREAK}\n" * 5)
    assert order(table) == ["ann", "bob"]
    assert (await wins(table, "woker"), changes(table)) == ([], {})


async def test_going_bust_in_the_first_hand_is_last_place(table, monkeypatch):
    stack(monkeypatch, "plane cat?z qzjxk tsox")
    await table.play(
        "ann: /woker start holdem betting hands:5\nbob press: Join\ncy press: Join\nann: /woker go"
    )
    await table.play("bob dm: fold\ncy dm: all in\nann dm: call\nann dm: planets !done\ncy dm: !done")
    for first, second in [("bob", "ann"), ("ann", "bob")] * 2:
        await table.play(f"{BREAK}\n" + f"{second} dm: check\n{first} dm: check\n{second} dm: check\n" * 2)
        await table.play("ann dm: at an to so !done\nbob dm: at an to so cat !done")
    await table.play(BREAK)
    assert order(table)[-1] == "cy"
    assert changes(table)["cy"] == -24


async def test_a_player_in_the_same_pot_cannot_be_kicked_out_of_it(table):
    await table.play("ann: /woker start holdem betting\nbob press: Join\nann: /woker go\nbob dm: bet 50")
    assert (await table.play("ann: /woker kick @bob")).channel == ""


@pytest.mark.parametrize("then", ["play on", "bob: /wow stop", "bob: /wow leave"])
async def test_leaving_early_is_a_loss(table, then):
    await begin(table, "quick")
    await rounds(table, 4, **BOB_LEADS)
    await table.play("ann: /wow leave")
    await (rounds(table, 6, bob="start") if then == "play on" else table.play(then))
    assert changes(table) == {"bob": 24, "ann": -24}
    assert await wins(table) == (["bob"] if then == "play on" else [])


async def test_a_leader_who_is_sitting_out_at_the_end_is_placed_last(table):
    await begin(table)
    await rounds(table, 3, **ANN_LEADS)
    await rounds(table, 2, bob="start")
    assert (await wins(table), changes(table)["ann"]) == (["bob"], -24)


async def test_a_stop_scores_the_open_round(rig):
    await begin(rig, "quick")
    await rounds(rig, 5, ann="statement", bob="start")
    await rig.play("bob dm: statement superintendent settlement supplement street sport\nann: /wow stop")
    assert "bob wins" in (await rig.play("bob press: Agree to stop")).channel


@pytest.mark.parametrize(
    ("answers", "winner"),
    [
        ("bob press: Agree\ncy: /wow stop", "ann"),
        ("bob press: Agree\ncy: /wow leave", "ann"),
        ("bob press: Agree\nwait 20", "bob"),
        ("cy press: Object", "bob"),
        ("dee press: Object\nann press: Object\nbob dm: !yes\ncy dm: !yes", "ann"),
    ],
)
async def test_a_stop_that_anyone_does_not_agree_to_puts_its_player_last(table, answers, winner):
    await begin(table, others="bob cy")
    await rounds(table, 3, ann="statement street", bob="supplement", cy="sweet")
    await table.play(f"ann: /wow stop\n{answers}")
    assert (await wins(table), order(table)[-1]) == ([winner], "cy" if winner == "ann" else "ann")


@pytest.mark.parametrize(("vote", "moved"), [("Agree", {}), ("Object", {"bob": 24, "ann": -24})])
async def test_a_stop_before_halfway_has_no_winner_and_is_no_escape(table, vote, moved):
    await begin(table, "quick")
    await rounds(table, 3, **BOB_LEADS)
    await table.play(f"ann: /wow stop\nbob press: {vote}")
    assert (await wins(table), changes(table)) == ([], moved)


async def test_nothing_can_be_played_or_changed_during_the_vote_on_a_stop(table):
    await begin(table)
    await rounds(table, 3, **BOB_LEADS)
    await table.play("ann: /wow stop")
    tricks = (
        "ann dm: superintendent !done\nann: /wow kick @bob\ncy: /wow join\nann: /wow pause\nann dm: !skip"
    )
    assert (await table.play(tricks)).channel == ""
    await table.restart("wait 100")
    await table.play("wait 15\nbob press: Agree")
    assert "stopped the game" not in table.log.channel
    assert await wins(table) == ["bob"]


async def test_a_moderator_with_no_seat_asks_nobody(table):
    await table.play("mod: /wow rules")
    await begin(table)
    await rounds(table, 3, **ANN_LEADS)
    await table.play("mod: /wow stop")
    assert await wins(table) == ["ann"]


async def test_a_stop_shows_down_the_open_hand(table, monkeypatch):
    stack(monkeypatch, "planetsox planetsox")
    await table.play("ann: /woker start hands:2\nbob press: Join\nann: /woker go\nwait 32")
    assert "bob wins" in (await table.play("bob dm: planets\nann: /woker stop\nbob press: Agree")).channel


async def test_a_pause_that_runs_out_is_a_stop_by_whoever_paused(table):
    await begin(table)
    await rounds(table, 3, **ANN_LEADS)
    await table.play("ann: /wow pause")
    await to_reveal(table, **ANN_LEADS)
    await table.play("wait 1820")
    assert await wins(table) == ["bob"]


async def test_one_break_cannot_be_paused_for_ever(table):
    await begin(table)
    await to_reveal(table, **BOB_LEADS)
    assert (
        "Round 2"
        in (await table.play(f"ann: /wow pause\nann: /wow resume\nann: /wow pause\n{BREAK}")).channel
    )


async def test_losing_the_channel_scores_the_open_round(table):
    await begin(table)
    await rounds(table, 3, ann="statement", bob="start")
    await table.play("bob dm: statement superintendent settlement")
    await table.parlor.channel_gone(CHANNEL)
    await table.wait(0)
    assert "bob wins" in table.log.to("ann")


async def test_an_appeal_cannot_be_slipped_in_as_the_vote_closes(table):
    await begin(table, others="bob cy")
    await to_reveal(table, ann="snorft sklort", bob="start", cy="sweet")
    await table.play("ann dm: !appeal snorft\nwait 31")
    assert (await table.play("ann dm: !appeal sklort")).channel == ""


@pytest.mark.parametrize("dodge", ["", "ann delete:", "ann edit: cat", "ann: /wow leave\nann: /wow join"])
async def test_a_list_closes_at_its_15th_miss(table, dodge):
    await begin(table)
    await table.play(f"ann dm: start\nann dm: {' '.join(BLIND[:14])}\n{dodge}")
    log = await table.play(f"ann dm: sport {BLIND[0]} dog {BLIND[14]} street\nann dm: split\n{WINDOW}")
    assert "ann +2 (total 2): start, sport" in log.channel
    assert "closed after 15 misses" in log.to("ann")


async def test_a_longer_window_allows_more_misses_and_a_mended_slip_is_none(table):
    await begin(table, "timer:120 spelling:lenient")
    log = await table.play(f"ann dm: {' '.join(BLIND[:29])} statemnt start\nwait 122")
    assert "ann +3" in log.channel


async def test_in_woker_any_refused_entry_is_a_miss(table, monkeypatch):
    stack(monkeypatch, "planetsox")
    await table.play("ann: /woker start hands:1\nann: /woker go\nann dm: keep")
    others = "cat dog cow pig hen fig bug mug rug dug hug jug bid kid rid"
    log = await table.play(f"ann dm: ox {others} planets !done")
    assert "ann -2: ox" in log.channel


async def test_look_ups_stay_shut_to_someone_who_left_the_open_round(table):
    async def shut():
        return await table.parlor.engine.run(partial(flow.in_open_round, person=table.room.person("bob").id))

    await begin(table)
    await table.play("bob: /wow leave")
    assert await shut()
    await rounds(table, 1, ann="start")
    assert not await shut()


async def test_anyone_seated_may_press_go_once_the_host_has_been_silent_for_two_minutes(table):
    await table.play("ann: /wow start\nwait 100\nann: /wow options quick\nbob: /wow join\nwait 119")
    assert "Round 1" not in (await table.play("bob press: Go\nwait 1\ncy press: Go")).channel
    assert "Round 1" in (await table.play("bob press: Go")).channel


@pytest.mark.parametrize("early", ["ann press: Join", "ann press: Join\nann press: Leave"])
async def test_a_scheduled_lobby_lasts_its_thirty_minutes(table, early):
    wow = table.parlor.services.games["wow"]
    await table.parlor.engine.run(partial(open_hostless, game=wow, server=SERVER, channel=CHANNEL))
    assert "closed" not in (await table.play(f"wait 60\n{early}\nwait 1739")).channel
    assert "closed" in (await table.play("wait 1")).channel


async def test_the_other_players_together_can_skip_a_break(table):
    await begin(table, others="bob cy")
    await to_reveal(table, ann="start", bob="sweet", cy="sport")
    assert (await table.play("bob press: Next round\nbob press: Next round")).channel == ""
    assert "Round 2" in (await table.play("cy press: Next round")).channel
