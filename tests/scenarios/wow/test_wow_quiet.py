"""A game of WOW makes little noise, and is played in one window."""

import pytest
from msgspec.structs import replace

from tests.scenarios.wow_tables import BREAK, WINDOW, answer, begin, rounds, to_reveal

WORDS = ("start", "sxxxt", "sweet", "sport", "street", "split", "statement")


def by_form(**lists):
    return "".join(f"{name} press: Enter words\n{name} form: {words}\n" for name, words in lists.items())


@pytest.mark.parametrize("platform", ["discord", "slack"])
async def test_word_by_word_costs_two_dms_a_round_and_only_flips_make_a_sound(open_rig, platform):
    rig = await open_rig(platform)
    await begin(rig, "rounds:3")
    for _ in range(3):
        for word in WORDS:
            assert word in (await rig.play(f"ann dm: {word}\nwait 3")).to("ann")
        await rig.play(f"ann dm: done\nbob dm: stoat !done\nwait 2\n{BREAK}")
    dms = [seen for seen in rig.log.new("ann") if seen.in_dm]
    assert len(dms) <= 2 * 3 + 2
    assert [seen.text[:7] for seen in rig.log.sounds("ann")] == ["Round 1", "Round 2", "Round 3"]


@pytest.mark.parametrize("platform", ["terminal", "discord"])
async def test_only_the_lobby_and_the_podium_notify_the_channel(open_rig, platform):
    rig = await open_rig(platform)
    await begin(rig, "rounds:2")
    await rounds(rig, 2, ann="start", bob="statement")
    lobby, podium = rig.log.sounds("channel")
    assert ("lobby" in lobby.text, "bob wins" in podium.text) == (True, True)
    assert len(rig.log.new("channel")) == 4


async def test_an_old_mistake_is_not_repeated_but_status_has_it(table):
    await begin(table)
    assert "sxxxt" in await answer(table, "ann dm: sxxxt")
    assert "sxxxt" not in await answer(table, "ann dm: start")
    assert "sxxxt" in await answer(table, "ann: /wow status")


@pytest.mark.parametrize("end", [f"{WINDOW}\n{BREAK}", "ann: /wow stop\nbob press: Agree", "wait 200"])
async def test_no_old_message_counts_down(table, monkeypatch, end):
    monkeypatch.setattr(table.room, "capabilities", replace(table.room.capabilities, edits_verdicts=True))
    await begin(table, "rounds:2")
    await rounds(table, 1, ann=" ".join(WORDS), bob="start")
    await table.play(end)
    for name in ("ann", "bob"):
        on_show = list(table.room.visible(table.room.person(name)))
        assert not [shown for shown in on_show if "Time is up" in str(shown.screen)]


async def test_someone_who_plays_in_the_channel_gets_no_dms_until_they_write_one(rig):
    await begin(rig, "rounds:2")
    await rig.play(by_form(bob="start"))
    log = await rig.play(f"ann dm: sweet\n{WINDOW}\n{BREAK}\n{by_form(bob='sport')}{WINDOW}\n{BREAK}")
    log += await rig.play("ann press: Rematch\nbob press: Rematch\nann: /wow go")
    assert not [seen for seen in log if seen.to == "bob" and seen.in_dm]
    log = await to_reveal(rig, bob="start")
    assert "bob +1" in log.to("bob")


async def test_a_form_shows_its_deadline(rig):
    await begin(rig)
    assert "Time is up" in await answer(rig, "bob press: Enter words")


@pytest.mark.parametrize(
    ("wait", "worth"), [(61, "up to 3 points"), (63, "added 2 points"), (80, "up to 3"), (200, "up to 3")]
)
async def test_a_late_form_is_shown_with_what_it_would_have_scored(table, wait, worth):
    await begin(table, "rounds:2")
    await table.play(f"ann dm: start\nbob press: Enter words\nwait {wait}")
    told = await answer(table, "bob form: start statement sxxxt")
    assert (worth in told, "statement" in told) == (True, True)
    await table.wait(200)
    assert "bob · 0 points" in table.log.channel


async def test_a_long_window_warns_those_still_writing_once(table):
    await begin(table, "timer:120")
    await table.play("bob dm: start !done")
    assert await table.play("wait 89") == []
    log = await table.play("wait 1")
    assert sorted((seen.to, seen.notified) for seen in log) == [("ann", True), ("channel", False)]
    assert await table.play("wait 29") == []
    assert "ann +1" in (await table.play("ann dm: sweet\nwait 3")).channel


@pytest.mark.parametrize(("players", "most_lines", "seconds"), [(2, 9, 12), (6, 13, 14), (15, 22, 23)])
async def test_the_reveal_has_a_line_a_player_and_a_break_to_match(
    table, lexicon, players, most_lines, seconds
):
    names = ["ann", *(f"p{number}" for number in range(1, players))]
    await begin(table, others=" ".join(names[1:]))
    words = [word for word in lexicon.familiar() if word[0] + word[-1] == "st" and len(word) > 4]
    lists = {name: " ".join(words[place * 4 : place * 4 + 8]) for place, name in enumerate(names)}
    log = await to_reveal(table, **lists)
    lines = log.last("channel").text.split("\n")
    assert len(lines) <= most_lines
    assert all("): " in line for line in lines[1 : players + 1])
    whole = await answer(table, "ann press: Whole reveal")
    assert all(word in whole for word in words[: players * 4 + 4])
    assert "Round 2" not in (await table.play(f"wait {seconds - 1}")).channel
    assert "Round 2" in (await table.play("wait 1")).channel


async def test_the_score_sheet_is_a_picture_or_text_but_not_both(open_rig):
    rig = await open_rig("discord")
    await begin(rig)
    await to_reveal(rig, ann="statement", bob="start")
    pictured = (await rig.play("ann press: Score sheet")).last("ann")
    assert ("+2" in pictured.text, "ann: 2, total 2" in pictured.alt) == (False, True)
    await rig.play("ann press: Text only")
    plain = (await rig.play("ann: /wow status")).last("ann")
    assert ("+2" in plain.text, plain.alt) == (True, None)
    assert (await rig.play(BREAK)).last("ann").alt is None


async def test_a_round_by_form_costs_discord_two_limited_calls_even_the_last(open_rig):
    rig, names = await open_rig("discord"), ("ann", "bob", "cy", "di")
    a_round = f"{by_form(**dict.fromkeys(names, 'start sweet'))}{WINDOW}\n"
    await begin(rig, "rounds:3", others="bob cy di")
    await rig.play(a_round)
    before = len(rig.sim.calls())
    await rig.play(f"{BREAK}\n{a_round}" * 2)
    limited = [call.split()[0] for call in rig.sim.calls()[before:] if "/interactions/" not in call]
    assert limited == ["POST", "PATCH"] * 2


@pytest.mark.parametrize(("last", "mark"), [("done", "✅"), ("!done", "✅"), ("sxxxt !done", "❌")])
async def test_a_typed_done_gets_a_reaction_once_the_receipt_has_scrolled_away(open_rig, last, mark):
    rig = await open_rig("discord")
    await begin(rig, "rounds:3")
    await rig.play("ann dm: start\nwait 3\nann dm: sweet\nwait 3\nann dm: sport\nwait 3")
    assert not (await rig.play(f"ann dm: {last}")).new("ann")
    assert rig.reactions("ann") == ["", "", "", mark]
