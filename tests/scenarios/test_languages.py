"""Every game in a made-up language, whose pack is only data. Its one WOW flip is S and Ø."""

import pytest

from games.wrummy import Status
from tests.games.words.made_up import _site_packages, made_up  # noqa: F401
from tests.scenarios.contests.apart import DAY, attempts, rounds, rows
from tests.scenarios.saved_games import saved
from tests.scenarios.woker_deals import held, scores, stack

pytestmark = pytest.mark.usefixtures("made_up")
ROUND = "ann: /wow start rounds:1 {options}\nann: /wow go\nann dm: {words}\nwait 120"
DEFAULT = "ann: /parlor settings language:zz"


async def wow(table, words, options="language:zz"):
    return await table.play(ROUND.format(words=words, options=options))


async def test_wow_reads_each_way_of_typing_and_shows_the_written_form(table):
    log = await wow(table, "SPEAØ, spéaø stacoe street")
    assert (await saved(table)).sheet == ({"terminal:@ann": 2},)
    assert "spéaø, stacø" in log.channel


@pytest.mark.parametrize("name", ["zz", "ZZ", "Zembla", "zemblan", "zz-ZZ"])
async def test_a_language_goes_by_its_code_or_its_names(table, name):
    assert "Zembla words" in (await table.play(f"ann: /woker start language:{name}")).channel


@pytest.mark.parametrize(
    "command", ["wow start", "woker start", "wrummy start", "wow practice", "wow duel", "parlor settings"]
)
async def test_without_its_pack_a_language_says_how_to_install_it(table, command):
    assert "pip install ./languages/xx" in (await table.play(f"ann: /{command} language:xx")).to("ann")
    assert not await rows(table, "tables")


async def test_slurs_of_the_language_and_of_the_interface_are_not_repeated(table):
    log = await wow(table, "snørø stinø snoeroe faggot")
    assert not {"snørø", "stinø", "snoeroe", "faggot"} & set(
        log.to("ann").replace(",", " ").replace(":", " ").split()
    )
    assert (await saved(table)).sheet == ({"terminal:@ann": 1},)


async def test_a_server_has_a_default_and_a_table_overrules_it(table):
    await table.play(DEFAULT)
    assert "ann +1" in (await wow(table, "speaø street", "")).channel
    await table.play("ann press: Rematch\nann: /wow go")
    assert (await saved(table)).flip.last == "ø"
    await table.play("ann: /wow stop\nwait 60")
    assert "street" in (await wow(table, "speaø street", "language:en")).channel


@pytest.mark.parametrize(
    "script", ["ann: /wow start advanced language:zz", f"{DEFAULT}\nann: /wow start advanced"]
)
async def test_advanced_play_is_refused(table, script):
    assert "no advanced play in Zembla" in (await table.play(script)).to("ann")
    assert not await rows(table, "tables")


async def test_house_words_are_in_the_servers_letters(table):
    await table.play(f"{DEFAULT}\nann: /parlor settings allow:Splørø\nann: /parlor settings block:stacoe")
    await wow(table, "splørø stacø", "")
    assert [reading.word for reading in (await saved(table)).readings] == ["splørø"]


async def test_a_game_goes_on_in_its_language_after_a_restart_and_a_new_default(table):
    await table.play(f"{DEFAULT}\nann: /wow start rounds:1\nann: /wow go\nann: /parlor settings language:en")
    await table.restart()
    assert "ann +1" in (await table.play("ann dm: speaø\nwait 200")).channel


async def test_practice_keeps_its_language_from_button_to_button(table):
    await table.play("ann: /wow practice rounds:1 language:zz\nann press: Medium bot")
    for _ in range(2):
        await rounds(table, "ann", "speaø", 1)
        state = await saved(table)
        assert state.lists["terminal:@ann"].entries == ["speaø"]
        assert state.readings and all(reading.word.endswith("ø") for reading in state.readings)
        await table.play("ann press: Play again")


async def test_woker_exchanges_and_scores_its_own_letters(table, monkeypatch):
    stack(monkeypatch, "speaøøtoq n")
    await table.play("ann: /woker weekly language:zz words:stacø taøe maøe liøe looø")
    await table.play("ann: /woker start hands:1 language:zz\nann: /woker go\nann dm: Ø")
    assert sorted((await held(table)).cards) == sorted("speaøtoqn")
    await table.play("ann dm: speaoe not !done\nwait 2")
    assert await scores(table) == (9 + 3 - 6,)


@pytest.mark.parametrize("level", ["standard", "expert"])
async def test_a_wrummy_deal_is_won_by_its_proof_typed_without_special_letters(table, level):
    await table.play(f"ann: /wrummy start {level} language:zz\nann dm: !hint")
    game = (await saved(table)).game
    assert "ø" in game.deck.cards and game.hints == 1
    await table.play("\n".join(f"ann dm: {line.replace('ø', 'oe')}" for line in game.proof))
    assert (await saved(table)).game.status is Status.WON
    await table.play("ann press: Play again")
    assert "ø" in (await saved(table)).game.deck.cards


@pytest.mark.parametrize("game", ["wow", "woker"])
async def test_a_duel_and_its_rematch_are_in_the_language_asked_for(table, game, monkeypatch):
    stack(monkeypatch, "speaøtoqn")
    assert "Zembla" in (await table.play(f"ann: /{game} duel opponent:@bob language:zz")).channel
    await rounds(table, "ann", "speaø stacø", 4)
    await table.play("bob press: Accept")
    await rounds(table, "bob", "speaø" if game == "wow" else "not", 4)
    await table.play("bob press: Rematch")
    assert {row.language for row in await rows(table, "language_bests") + await rows(table, "results")} == {
        "zz"
    }
    assert [row.best for row in await rows(table, "profiles")] == [0, 0]
    assert (await attempts(table, "place", contest=f"{game}-duel"))[:2] == [("ann", 1), ("bob", 2)]
    assert [row.language for row in await rows(table, "editions") if row.by_invitation] == ["zz", "zz"]


async def test_each_language_has_its_own_records(table):
    await wow(table, "statement start", "")
    await wow(table, "speaø")
    assert (await table.play("ann: /parlor records")).to("ann").splitlines()[1:5] == [
        "WOW best round, 3 points: ann",
        "WOW longest word, statement: ann",
        "WOW best round in Zembla, 1 point: ann",
        "WOW longest word in Zembla, spéaø: ann",
    ]
    assert "WOW in Zembla" in (await table.play("ann: /parlor mydata")).to("ann")


async def test_a_players_own_best_round_is_by_language_and_period(table):
    await wow(table, "statement start", "")
    await table.play(f"wait {8 * DAY}")
    await wow(table, "speaø")
    for command in ("wow leaderboard", "parlor stats"):
        shown = (await table.play(f"ann: /{command}")).to("ann")
        assert "best round 3" in shown and "best round in Zembla 1" in shown
    assert "1 game, best round in Zembla 1." in (await table.play("ann: /wow leaderboard week")).to("ann")
