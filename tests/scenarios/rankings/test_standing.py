import re

from tests.rigs.storage import dump
from tests.scenarios.answers import tells


def game(ann, bob, rounds=5):
    """Ann and Bob write the same lists in every round."""
    each = f"ann dm: {ann}\nbob dm: {bob}\nwait 74\n"
    return f"ann: /wow start rounds:{rounds}\nbob: /wow join\nann: /wow go\n{each * rounds}"


def ratings(log):
    found = re.findall(r"(\w+) · .* rating (\d+) \(([+-]\d+)\)", log.channel)
    return {name: (int(rating), int(change)) for name, rating, change in found}


async def test_a_ranked_game_moves_ratings_and_the_podium_shows_how(rig):
    assert ratings(await rig.play(game("street sport", "sweet"))) == {"ann": (1024, 24), "bob": (976, -24)}


async def test_an_upset_moves_ratings_more_than_an_expected_win(table):
    await table.play(game("street sport", "sweet"))
    expected = ratings(await table.play(game("street sport", "sweet")))["ann"][1]
    upset = ratings(await table.play(game("street", "sweet sport")))["bob"][1]
    assert 0 < expected < 24 < upset


async def test_a_tie_between_equals_and_an_unranked_game_move_nothing(table):
    assert ratings(await table.play(game("street", "sweet"))) == {"ann": (1000, 0), "bob": (1000, 0)}
    assert ratings(await table.play(game("street sport", "sweet", rounds=4))) == {}


async def test_a_record_is_announced_when_it_falls_and_not_when_it_is_set_or_equalled(table):
    assert "record" not in (await table.play(game("street sport", "sweet", rounds=1))).channel
    assert "record" not in (await table.play(game("sweet", "strict start", rounds=1))).channel
    log = await table.play(game("sweet", "statement start", rounds=1))
    assert tells(log.channel, "record", "bob", "round", "3 points")
    assert tells(log.channel, "record", "bob", "longest", "statement")
    records = (await table.play("cy: /parlor stats\ncy press: Server records")).last("cy").text
    assert tells(records, "WOW", "longest", "statement", "bob")


async def test_stats_show_anyones_figures(rig):
    await rig.play(game("statement sport", "sweet") * 2 + game("sport", "sweet street"))
    text = (await rig.play("bob: /parlor stats @ann")).to("bob")
    assert re.search(r"WOW · 3 games · 2 wins · rank 1 · rating \d+", text)
    assert tells(text, "round 3", "word statement", "streak 0", "best 2")
    assert tells((await rig.play("cy: /parlor stats")).to("cy"), "no", "games")


async def test_computer_players_and_rude_words_hold_no_record(table):
    await table.play(
        "ann: /wow start rounds:1\nann: /wow bot hard\nann: /wow go\nann dm: sweet shittiest\nwait 80"
    )
    records = (await table.play("ann: /parlor stats\nann press: Server records")).last("ann").text
    assert "Sage" not in records
    assert "shit" not in records


async def test_a_reset_takes_ratings_and_records_too(table):
    await table.play(game("street sport", "sweet"))
    await table.play("ann: /parlor reset wow\nann press: Erase them")
    assert tells((await table.play("ann: /parlor stats")).to("ann"), "no", "games")
    assert "profiles" not in await dump(table.parlor)
    assert "None yet" in (await table.play("ann press: Server records")).to("ann")
