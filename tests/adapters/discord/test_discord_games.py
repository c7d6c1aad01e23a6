"""Whole games, and what they cost."""

from itertools import islice

import pytest


async def test_a_player_with_closed_dms_is_told_once_and_plays_by_form(rig):
    rig.shut("bob")
    log = await rig.play("""
        ann: /wow start rounds:2 first:@ann
        bob press: Join
        ann: /wow go
        bob press: Enter words
        bob form: street statement
        ann dm: street
        wait 75
        bob press: Enter words
        bob form: sport
        wait 80
    """)
    assert log.to("bob").count("I cannot DM you") == 1
    assert "cannot DM" not in log.channel
    assert "bob wins" in log.channel
    assert "3 points" in log.channel


async def test_the_form_reopens_with_its_words(game):
    log = await game.play("bob press: Enter words\nbob form: street, sport\nbob press: Enter words")
    assert game.log.last("bob").text.endswith(": street sport")
    assert "street" not in log.channel


async def test_a_restart_in_mid_round_reads_what_it_missed_and_gives_time_back(game):
    await game.play("ann dm: start\nbob dm: split\nwait 10")
    log = await game.restart("ann edit: street\nbob delete:\nbob dm: sweet\nwait 100\nann dm: sport")
    assert "in 30 seconds" in log.channel
    log = await game.play("bob dm: statement\nwait 32")
    assert "ann +2 (total 2): street, sport" in log.channel
    assert "bob +3 (total 3): statement (2), sweet" in log.channel
    assert "bob wins" in (await game.play("wait 100")).channel


async def test_buttons_and_open_forms_outlive_a_restart(game):
    await game.play("bob press: Enter words")
    await game.restart()
    log = await game.play("bob form: street\nbob press: Done\nann press: Done\nwait 2")
    assert "bob +1 (total 1): street" in log.channel


async def test_a_game_outlasts_every_interactions_token(rig):
    await rig.play("ann: /wow start rounds:3 timer:600\nann: /wow go")
    log = await rig.play("ann dm: start\nwait 620\nann dm: sport\nwait 620\nann dm: street\nwait 620")
    assert "3 points" in log.last("ann").text
    assert "ann +1 (total 3): street" in log.channel
    assert rig.sim.calls("* /webhooks/*") == []


async def test_a_notice_for_one_player_goes_to_the_channel_once_their_token_has_expired(rig):
    await rig.play("ann: /wow start rounds:4 timer:600\nann: /wow go\nann dm: start\nwait 620\nann dm: sport")
    rig.shut("ann")
    assert "ann, I cannot DM you" in (await rig.play("wait 620")).channel
    assert rig.sim.calls("* /webhooks/*") == []


@pytest.mark.parametrize("players", [1, 5])
async def test_a_round_costs_two_calls_and_three_for_each_player(rig, players):
    names = [f"p{number}" for number in range(players)]
    await rig.play("\n".join(["p0: /wow start rounds:4", *(f"{name}: /wow join" for name in names[1:])]))
    lists = "\n".join(f"{name} dm: start, street, statement" for name in names)

    def posts():
        return len(rig.sim.calls("* /channels/*"))

    await rig.play(f"p0: /wow go\n{lists}\nwait 63")
    before = posts()
    log = await rig.play(f"wait 13\n{lists}\nwait 62")
    assert "Reveal · Round 2" in log.channel
    assert posts() - before == 2 + 3 * players  # For each: the flip, the verdict and the reveal.


async def test_twenty_long_lists_fit_with_the_rest_a_button_away(rig):
    names = [f"{'*_' * 14}p{number:02}" for number in range(20)]
    lexicon = rig.parlor.services.lexicon
    fitting = (w for w in lexicon.words() if len(w) > 8 and (w[0], w[-1]) == ("s", "t"))
    words = list(islice((w for w in fitting if not lexicon.is_offensive(w)), 800))
    await rig.command(names[0], "/wow start rounds:1")
    for name in names[1:]:
        await rig.press(name, "Join")
    await rig.command(names[0], "/wow go")
    for number, name in enumerate(names):
        await rig.dm(name, " ".join(words[number * 35 :][:100]))
    await rig.play("wait 62")
    pages = [rig.log.last("channel")]
    while "More" in pages[-1].buttons:
        await rig.press(names[0], "More")
        pages.append(rig.log.last(names[0]))
    read = "\n".join(page.text for page in pages)
    assert len(pages) > 1
    assert [name for name in names if name not in read] == []
    assert "wins" in (await rig.play("wait 60")).channel


async def test_one_servers_scores_are_not_shown_in_another(game):
    await game.play("ann dm: street\nwait 200")
    assert "ann" in (await game.play("bob: /wow leaderboard")).to("bob")
    other = game.sim.create_guild("Elsewhere")
    shown = await other.add_member(game.member("bob").user).slash(
        other.create_text_channel("games"), "wow leaderboard"
    )
    assert "ann" not in shown.response.content
