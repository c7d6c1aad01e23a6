import pytest
from msgspec.structs import replace

from tests.games.wrummy.tables import game
from tests.scenarios.answers import tells
from tests.scenarios.saved_games import latest
from tests.scenarios.wrummy_deals import SMALL, HeldSearches, always_deal, has_won, played

UNPROVEN = game("j|a", "cvvv", waste="t", stock="")


async def test_a_hint_is_counted_once_for_a_board(table, monkeypatch):
    always_deal(monkeypatch, SMALL)
    await table.play("ann: /wrummy start\nann press: Hint\nann dm: !hint")
    assert (await played(table)).hints == 1
    await table.play("ann press: Play the hint")
    assert await has_won(table)


async def test_a_hint_that_finds_no_win_says_so_and_is_free(table, monkeypatch):
    always_deal(monkeypatch, game("x", "ovvv", stock="jjj"))
    board = (await table.play("ann: /wrummy start\nann press: Hint")).last("ann")
    assert ("no win" in board.text, (await played(table)).hints) == (True, 0)
    assert "Play the hint" not in board.buttons


async def test_a_hint_for_a_board_that_has_changed_is_dropped(table, monkeypatch):
    always_deal(monkeypatch, UNPROVEN)
    await table.play("ann: /wrummy start")
    held = HeldSearches(monkeypatch)
    assert tells((await table.play("ann press: Hint\nann dm: !hint\nann dm: !draw")).to("ann"), "looking")
    assert len(held.searches) == 1
    assert await held.finish(table) == []


@pytest.mark.parametrize(("asks", "answer"), [("", "To win"), ("ann press: Hint", "Hint: ")])
async def test_a_search_that_a_kill_loses_is_repeated(table, monkeypatch, asks, answer):
    always_deal(monkeypatch, UNPROVEN)
    await table.play("ann: /wrummy start" if asks else "")
    held = HeldSearches(monkeypatch)
    assert answer not in (await table.play(asks or "ann: /wrummy start")).to("ann")
    held.release()
    assert answer in (await table.restart("wait 20")).to("ann")
    assert await held.finish(table) == []
    assert await table.play("wait 1000") == []


async def test_a_search_that_keeps_failing_is_given_up(table, monkeypatch):
    held = HeldSearches(monkeypatch)
    log = await table.play("ann: /wrummy start\nann dm: cat\nwait 5000")
    assert tells(log.last("ann").text, "not deal", "try again")
    assert (await latest(table)).over
    assert len(held.searches) == 4


async def test_a_deck_with_no_winnable_deal_says_so_and_costs_no_daily_try(table, monkeypatch):
    always_deal(monkeypatch, "No deal that can be won was found.")
    assert "No deal that can be won was found." in (await table.play("ann: /wrummy daily")).to("ann")
    always_deal(monkeypatch, SMALL)
    assert "To win" in (await table.play("ann: /wrummy daily")).to("ann")


async def test_a_dead_end_that_is_slow_to_prove_is_told_afterwards(table, monkeypatch):
    monkeypatch.setattr("games.wrummy.game._QUICK_POSITIONS", 0)
    always_deal(monkeypatch, game("j|x", "ojjj", stock="j" * 70))
    await table.play("bob: /wrummy start")
    log = await table.play("bob dm: ox")
    assert [tells(seen.text, "stuck") for seen in log] == [False, True]
    assert [tells(seen.text, "stuck") for seen in await table.play("bob dm: !draw")] == [True]


async def test_an_expert_game_is_dealt_when_it_is_asked_for_and_not_before(table, monkeypatch):
    seeds = always_deal(monkeypatch, SMALL)
    await table.play("ann: /wrummy start expert\nwait 200000")
    assert (seeds, (await played(table)).expert) == ([1], True)


async def test_a_hint_to_draw_includes_the_word_that_follows(table, monkeypatch):
    always_deal(monkeypatch, replace(game("x", "ovvv", stock="vvvvvx"), proof=("!draw 2", "ox w to f1")))
    log = await table.play("ann: /wrummy start\nann press: Hint\nann press: Draw\nann press: Play the hint")
    assert tells(log.to("ann"), "hint", "draw 2")
    assert tells(log.last("ann").text, "hint", "OX", "F1", "waste")
    assert (await played(table)).hints == 1
    assert "Hint:" not in (await table.play("ann press: Play the hint")).to("ann")


@pytest.mark.seed(21)
async def test_following_the_hints_wins_after_straying(table):
    log = await table.play("ann: /wrummy start\nann dm: aim\nann dm: !draw 5")
    for _ in range(150):
        label = "Play the hint" if "Play the hint" in log.last("ann").buttons else "Hint"
        log = await table.play(f"ann press: {label}")
        if await has_won(table):
            break
    assert await has_won(table)


async def test_a_servers_own_words_reach_its_games(table, monkeypatch):
    always_deal(monkeypatch, game("j", "ovvv", waste="j", stock=""))
    await table.play("ann: /parlor settings allow oj\nann: /wrummy start")
    await table.play("ann dm: oj w to f1")
    assert await has_won(table)


async def test_the_way_back_to_a_win_is_one_press(table, monkeypatch):
    always_deal(monkeypatch, replace(game("j|x", "ovvv", waste="h", stock=""), proof=("oh w to f1",)))
    log = await table.play("ann: /wrummy start\nann dm: ox\nann dm: d\nann dm: d\nann press: Hint")
    assert tells(log.last("ann").text, "undo 3")
    await table.play("ann press: Undo 3 moves\nann press: Hint\nann press: Play the hint")
    end = await played(table)
    assert (end.hints, end.undos, await has_won(table)) == (1, 3, True)


async def test_each_deal_asked_for_anew_takes_the_place_of_that_persons_last(table, monkeypatch):
    """The pool cancels a search when a newer one has its subject."""
    held = HeldSearches(monkeypatch)
    await table.play("ann: /wrummy start expert anew\n" * 3 + "bob: /wrummy start expert anew")
    subjects = [search.subject for search, _ in held.searches]
    assert [subject == subjects[0] for subject in subjects] == [True, True, True, False]
