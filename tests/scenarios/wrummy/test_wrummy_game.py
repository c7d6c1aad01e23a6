import pytest
from msgspec.structs import replace

from games.wrummy import Status, deal
from tests.games.wrummy.tables import game
from tests.scenarios.answers import tells
from tests.scenarios.wrummy_deals import SMALL, always_deal, has_won, played


@pytest.fixture
def small(monkeypatch):
    return always_deal(monkeypatch, SMALL)


@pytest.mark.seed(9)
async def test_a_whole_game(rig):
    log = await rig.play("ann: /wrummy start")
    assert "Wrummy · 76 to go" in log.to("ann")
    first, *rest = deal(9).proof
    await rig.play(f"ann press: Hint\nann press: Play the hint\nann press: Undo\nann dm: {first}")
    log = await rig.play("\n".join(f"wait 3\nann dm: {line}" for line in rest))
    assert "⚠" not in log.to("ann")
    assert "You won!" in log.last("ann").text
    assert "🟩🟨\n76 of 76 cards in " in log.last("ann").text
    assert "1 hint and 1 undo" in log.last("ann").text
    assert "ann · 1 win · 74 points" in (await rig.play("ann: /wrummy leaderboard")).to("ann")
    assert rig.log.channel == ""


async def test_a_word_is_built_with_buttons(rig, small):
    log = await rig.play("ann: /wrummy start\nann press: More\nann press: F1\nann press: A from 1")
    assert "On foundation F1: CA…" in log.last("ann").text
    assert {"J from 1", "T from W", "Take back"} < set(log.last("ann").buttons)
    await rig.play("ann press: T from W\nann press: Play CAT")
    assert ((await played(rig)).history, await has_won(rig)) == (SMALL.proof, True)


async def test_closed_dms_are_played_round_with_buttons_and_a_form(rig, small):
    await rig.play("ann: /wrummy rules")
    rig.shut("ann")
    log = await rig.play("ann: /wrummy start")
    assert tells(log.to("ann") + log.channel, "cannot DM")
    log = await rig.play("ann press: Play here\nann press: Type a word\nann form: Cat.")
    assert await has_won(rig)
    assert log.channel == ""


@pytest.mark.seed(5)
async def test_the_first_board_works_an_example_and_the_next_does_not(table):
    board = (await table.play("ann: /wrummy start")).last("ann")
    assert board.text.split("\n")[:10] == [
        "Wrummy · 76 to go",
        "Foundations           Waste",
        "R   H*  G*  I           L",
        "F1  F2  F3  F4          W",
        "",
        "Columns: bottom card free",
        "    (1) (2) (3) (4) (5) (6)",
        "Z*  L   U   E   S   R   T",
        "1   2   3   4   5   6   7",
        "* rare  (2) hidden",
    ]
    assert tells(board.text, "F4", 2, "W", "type ill")
    assert board.alt.startswith(
        "Foundations: R, rare H, rare G, I. Column 1: rare Z. Column 2: L on 1 hidden."
    )
    log = await table.play("ann dm: ill\nann dm: !resign\nann press: Play again")
    assert "ILL on F4 from 2, waste." in log.to("ann")
    assert "To win" in log.last("ann").text
    assert "Try it" not in log.last("ann").text


async def test_a_button_replaces_its_board_and_a_typed_move_adds_one(table, monkeypatch):
    always_deal(monkeypatch, game("x", "ovvv", stock="xxxxxxxxx"))

    def boards():
        return sum(shown.screen.picture is not None for shown in table.room.visible(table.room.person("ann")))

    await table.play("ann: /wrummy start\nann press: Draw\nann press: Draw")
    assert boards() == 1
    await table.play("ann dm: !d")
    assert boards() == 2


@pytest.mark.parametrize(
    "typed",
    [
        "CAT",
        "Cat.",
        "cat!",
        "“cat”",
        "**cat**",
        "||cat||",
        "ca\u200bt",
        "cat, F1",
        "`cat` `f1`",
        "> cat",
        r"```\ncat\n```",
    ],
)
async def test_a_word_from_a_phone(table, small, typed):
    await table.play(f"ann: /wrummy start\nann dm: {typed}")
    assert await has_won(table)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("cta", "That is not in the dictionary."),
        ("cab", "no B is free to be letter 3"),
        ("dog", "no foundation shows D"),
        ("draw", "Did you mean !draw?"),
        ("w 1", "To move one card"),
        ("cat dog", "Type one word"),
        ("!draw 500", "1 to 99 times"),
        ("!lay 9", "The columns are 1 to 7"),
        ("!undo", "no move to undo"),
        pytest.param("cat " * 5000, "Type one word", id="a paste"),
    ],
)
async def test_an_illegal_move_says_why_every_time_and_changes_nothing(table, small, typed, reason):
    before = (await table.play("ann: /wrummy start")).last("ann")
    for _ in range(2):
        after = (await table.play(f"ann dm: {typed}")).last("ann")
        assert reason in after.text
        assert (after.alt, after.buttons) == (before.alt, before.buttons)


async def test_a_word_is_played_the_best_way_and_may_be_changed_once_for_nothing(table, monkeypatch):
    always_deal(monkeypatch, game("j|x", "ovvv", waste="x", stock="ooo"))
    board = (await table.play("ann: /wrummy start\nann dm: ox")).last("ann")
    assert "waste: empty" in board.alt
    log = await table.play("ann press: Other ways")
    assert log.last("ann").buttons == ("OX on F1 from waste", "OX on F1 from 1")
    board = (await table.play("ann press: OX on F1 from 1")).last("ann")
    assert "Column 1: rare J." in board.alt
    assert "waste: rare X" in board.alt
    assert ((await played(table)).words, (await played(table)).undos) == (1, 0)
    assert "Other ways…" not in board.buttons
    assert (await table.play("ann dm: !way 1")).last("ann").alt == board.alt


async def test_a_script_may_name_a_way_without_asking_for_them(table, monkeypatch):
    always_deal(monkeypatch, game("j|x", "ovvv", waste="x"))
    log = await table.play("ann: /wrummy start\nann dm: ox\nann press: OX on F1 from 1")
    assert "Column 1: rare J." in log.last("ann").alt


@pytest.mark.parametrize("typed", ["ox", "ox f1", "OX on F1"])
async def test_the_word_of_a_hint_is_played_as_hinted(table, monkeypatch, typed):
    proof = ("ox 1 to f1", "ox w to f2")
    always_deal(monkeypatch, replace(game("j|x", "oovv", waste="x", stock=""), proof=proof))
    await table.play(f"ann: /wrummy start\nann press: Hint\nann dm: {typed}")
    assert (await played(table)).history == proof[:1]


@pytest.mark.parametrize(("hand", "plays"), [("t o p", True), ("t o", False)])
async def test_stop_is_a_word_only_where_it_plays(table, monkeypatch, hand, plays):
    always_deal(monkeypatch, game(hand, "svvv", stock="ooo"))
    answer = (await table.play("ann: /wrummy start\nann dm: stop")).last("ann")
    assert ("Yes, resign" in answer.buttons, answer.alt is None) == (not plays, not plays)


async def test_done_plays_the_word_being_built_and_otherwise_asks(table, small):
    assert "Yes, resign" in (await table.play("ann: /wrummy start\nann dm: done")).last("ann").buttons
    await table.play("ann dm: f1\nann dm: 1\nann dm: w\nann dm: done")
    assert await has_won(table)


async def test_columns_and_stacks_need_no_typing(table, monkeypatch):
    always_deal(monkeypatch, game("at j|om -", waste="d", stock="xxxo"))
    log = await table.play("ann: /wrummy start\nann press: Column\nann press: ATOM on 1 from the stack on 2")
    assert "Column 1: A, T, O, rare M. Column 2: rare J." in log.last("ann").alt
    log = await table.play("ann press: Column\nann press: 3: empty\nann press: D from W\nann press: Play D")
    assert "Column 3: rare D." in log.last("ann").alt


async def test_an_old_button_changes_nothing(table, monkeypatch):
    always_deal(monkeypatch, game("x", "ovvv", stock="x" * 12))
    await table.play("ann: /wrummy start")
    ann = table.room.person("ann")
    shown = next(table.room.visible(ann))
    draw = next(button.action for row in shown.screen.buttons for button in row if button.label == "Draw")
    for _ in range(2):
        await table.room.push(ann, draw, shown)
    assert "earlier board" in table.log[-1].text
    assert (await played(table)).history == ("!draw",)
    await table.room.push(table.room.person("bob"), draw, shown)
    assert (table.log[-1].to, tells(table.log[-1].text, "else's")) == ("bob", True)
    assert (await played(table)).history == ("!draw",)


async def test_editing_mends_a_typo_but_repeats_no_move(table, monkeypatch):
    always_deal(monkeypatch, game("x", "oovv", stock="xxxxxx"))
    await table.play("ann: /wrummy start\nann dm: oxx\nann edit: ox")
    (refusal,) = await table.play("ann edit: ox f2\nann delete:")
    assert ("!undo" in refusal.text, (await played(table)).words) == (True, 1)


async def test_a_stuck_player_is_told_and_may_undo(table, monkeypatch):
    always_deal(monkeypatch, game("j|x", "ovvv", stock="jjj"))
    board = (await table.play("ann: /wrummy start\nann dm: ox")).last("ann")
    assert tells(board.text, "stuck")
    assert (await played(table)).status is Status.STUCK
    assert board.buttons == ("Undo", "Hint", "Resign")
    await table.play("ann press: Undo")
    assert (await played(table)).status is Status.PLAYING


async def test_resigning_by_button_asks_first(table, small):
    await table.play("ann: /wrummy start\nann press: Resign\nann press: Cancel")
    assert not (await played(table)).over
    await table.play("ann press: Resign\nann press: Yes")
    assert (await played(table)).status is Status.RESIGNED
    assert "ann · 0 wins" in (await table.play("ann: /wrummy leaderboard")).to("ann")


async def test_a_game_outlasts_a_restart_and_a_month(table, small):
    await table.play("ann: /wrummy start\nann dm: !build f1")
    await table.restart("wait 2600000")
    await table.play("ann dm: cat")
    assert await has_won(table)


async def test_a_second_start_offers_to_resume_or_replace(table, small):
    log = await table.play("ann: /wrummy start\nann: /wrummy start")
    assert log.last("ann").buttons == ("Resume it", "Resign it and deal")
    assert small == [1]
    await table.play("ann press: Resign it and deal\nann dm: cat\nann press: Play again\nann dm: cat")
    assert small == [1, 2, 3]
    assert "ann · 2 wins" in (log := await table.play("ann: /wrummy leaderboard")).to("ann")
    assert "3 games" in log.to("ann")


async def test_a_timed_game_takes_the_dms_until_the_board_is_resumed(table, small):
    log = await table.play("ann: /wrummy start\nann: /wow start\nann dm: cat\nann: /wrummy resume")
    assert tells(log.last("ann").text, "another game")
    log = await table.play("ann: /wow leave\nann dm: cat")
    assert tells(log.last("ann").text, "Wrummy", "resume")
    assert (await played(table)).history == ()
    await table.play("wait 1\nann press: Resume\nann dm: cat")
    assert await has_won(table)


@pytest.mark.config('[words]\nblock = ["cat", "za"]')
async def test_blocked_words_are_not_played_listed_or_hinted(table, small):
    log = await table.play("ann: /wrummy start\nann dm: cat")
    assert tells(log.last("ann").text, "not allowed")
    assert (await played(table)).history == ()
    assert tells((await table.play("ann press: Hint")).to("ann"), "Hint: AT")
    assert (await table.play("ann press: 2-letter words")).to("ann").endswith("X xi xu\nY ya ye yo")


async def test_buttons_come_in_short_rows_and_keep_their_places(table, monkeypatch):
    always_deal(monkeypatch, game("x", "ovvv", stock="xxxxxx"))

    async def rows(line):
        await table.play(line)
        board = next(table.room.visible(table.room.person("ann"))).screen
        return [[button.label for button in row] for row in board.buttons]

    assert await rows("ann: /wrummy start") == [
        ["Draw", "Draw until it plays"],
        ["Hint", "More…"],
    ]
    assert (await rows("ann dm: d"))[1] == ["Hint", "Undo", "More…"]


async def test_the_first_reply_says_where_the_board_is(table, small):
    log = await table.play("ann: /wrummy start\nann: /wrummy resume")
    assert "Your board will come by DM. Press Play here if your DMs are closed." in log.to("ann")
    assert "Your board is in your DMs. Press Play here if your DMs are closed." in log.to("ann")


async def test_anew_deals_whether_or_not_a_game_is_open(table, small):
    for _ in range(2):
        assert "To win" in (await table.play("ann: /wrummy start anew")).last("ann").text
    assert small == [1, 2]


async def test_text_only_is_remembered_from_game_to_game(table, small):
    board = (await table.play("ann: /wrummy start\nann press: More\nann press: Text only")).last("ann")
    assert (board.alt, "Foundations" in board.text) == (None, True)
    assert (await table.play("ann dm: cat\nwait 900000\nann: /wrummy start")).last("ann").alt is None
    assert (await table.play("ann dm: !pictures")).last("ann").alt
