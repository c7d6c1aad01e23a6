import pytest

from games.woker import Stage
from tests.scenarios.answers import tells
from tests.scenarios.pictures import shows_every_picture
from tests.scenarios.saved_games import saved, seated, winners
from tests.scenarios.woker_deals import TWO, everything, held, scores, stack

DRAW = "planetsqv wokertans ox"


async def test_draw_by_dm_and_from_the_channel(rig, monkeypatch):
    stack(monkeypatch, DRAW)
    log = await rig.play(TWO.format("hands:1"))
    assert "Your cards: P L A N E T S Q V" in everything(log, "ann")
    assert "Q 6, V 4, P 2, the rest 1" in everything(log, "ann")

    log = await rig.play("""
        ann press: My cards
        ann pick: q v
        bob dm: keep
        ann press: Enter words
        ann form: Planets, ox
        bob dm: woker ants
    """)
    assert (await held(rig)).cards == "planetsox"
    assert "19 points: planets 8 +3 for length · ox 6 · every card +2" in log.to("ann")
    assert "28 points: woker 11 ×2 · ants 4 · every card +2" in log.to("bob")
    assert "planets" not in everything(log, "channel").lower()

    log = await rig.play("ann press: Done\nbob dm: !done\nwait 2")
    assert await scores(rig) == (19, 28)
    assert all("bob +28: woker 11 ×2" in everything(log, reader) for reader in ("channel", "bob"))
    log = await rig.play("wait 12")
    assert "bob wins" in log.channel
    assert tells(log.channel, "unranked", "5 hands")
    if shows_every_picture(rig):
        assert "Podium. 1: bob, 28 points. 2: ann, 19 points." in [seen.alt for seen in log]


async def test_stud_shows_four_cards_of_each_hand(rig, monkeypatch):
    stack(monkeypatch, "plan woke er tt sa qn v s")
    log = await rig.play(TWO.format("stud hands:1"))
    assert all(up in everything(log, "channel") for up in ("E T S Q", "R T A N"))
    assert all(cards in everything(log, "ann") for cards in ("P L A N V E T S Q", "R T A N"))
    await rig.play("ann dm: planets\nwait 62")
    assert await scores(rig) == (1, -15)


async def test_holdem_refuses_a_word_of_community_cards_alone(rig, monkeypatch):
    stack(monkeypatch, "siiii eeeee camp")
    log = await rig.play(TWO.format("holdem hands:1") + "\nann dm: camp scamp\nwait 62")
    assert "C A M P" in everything(log, "channel")
    assert tells(log.to("ann"), "camp", "community")
    assert (await scores(rig))[0] == 4


@pytest.mark.parametrize(("variant", "cards", "most"), [("jr6", "shitca", 3), ("jr9", "shitcaqzv", 5)])
async def test_junior_waits_takes_nothing_off_and_is_polite(rig, monkeypatch, variant, cards, most):
    stack(monkeypatch, cards)
    log = await rig.play(f"ann: /woker start {variant} hands:1\nann: /woker go\nwait 200\nann dm: !done")
    assert tells(log.to("ann"), "exchange", f"{most} cards")
    log = await rig.play("wait 200\nann dm: shit cat\nann press: Done\nwait 2\nwait 12")
    assert tells(log.to("ann"), "s•••", "children's")
    assert await scores(rig) == (4,)
    assert tells(rig.log.to("ann"), "example", "cat", "dog", 11)
    assert tells(log.channel, "unranked", "Jr.")


async def test_partners_share_a_hand_and_the_first_exchange_counts(rig, monkeypatch):
    stack(monkeypatch, DRAW)
    log = await rig.play("""
        ann: /woker start hands:1
        cy press: Join
        bob press: Team up
        bob press: ann
        ann: /woker go
        bob dm: q v
        ann dm: p
    """)
    assert "ann (with bob), cy, bob (with ann)" in log.channel
    assert (await held(rig)).discards == "qv"
    log = await rig.play("cy dm: keep\nann dm: planets\nbob dm: ox\nwait 62\nwait 12")
    assert (await scores(rig))[0] == 19
    assert tells(log.channel, "ann", "bob", "win")
    assert await winners(rig) == ["ann", "bob"]


async def test_closed_dms_leave_the_whole_hand_to_the_channel(rig, monkeypatch):
    stack(monkeypatch, DRAW)
    await rig.play("ann: /woker start hands:1")
    rig.shut("ann")
    log = await rig.play("""
        ann: /woker go
        ann press: My cards
        ann press: Keep all
        ann press: Enter words
        ann form: plan
        wait 62
        ann press: My best play
    """)
    assert sum(tells(seen.text, "cannot DM") for seen in log) == 1
    assert await scores(rig) == (-8,)
    assert tells(log.to("ann"), "Best play")
    assert "Best play" not in log.channel


async def test_the_example_is_for_a_first_hand_only(table):
    hand = "ann dm: keep\nwait 62\nwait 12"
    first = await table.play(f"ann: /woker start hands:2\nann: /woker go\n{hand}")
    assert tells(first.to("ann"), "Example", "planets", "ox", 19, 14, 3, 2)
    later = await table.play(f"{hand}\nann press: Rematch\nann: /woker go\n{hand}")
    assert "Hand 1 of 2 · Words" in later.to("ann")
    assert "Example" not in later.to("ann")


@pytest.mark.parametrize(
    ("options", "verdicts"),
    [("", ["paris: a name", "mph: an abbreviation"]), ("names abbreviations", ["paris 6", "mph 6"])],
)
async def test_names_and_abbreviations_are_options(table, monkeypatch, options, verdicts):
    stack(monkeypatch, "parismphe")
    log = await table.play(f"ann: /woker start {options}\nann: /woker go\nann dm: keep\nann dm: Paris mph")
    assert [verdict for verdict in verdicts if verdict in log.last("ann").text] == verdicts


async def test_a_receipt_with_no_words_does_not_list_the_cards_again(table, monkeypatch):
    stack(monkeypatch, DRAW)
    log = await table.play("ann: /woker start\nann: /woker go\nann dm: keep\nann dm: dog")
    assert tells(log.to("ann"), "no words", "-18 points")
    assert tells(log.to("ann"), "❌ dog", "cards")
    assert "P L A N" not in log.last("ann").text.partition("-18")[2]


async def test_a_longer_timer(table):
    await table.play("ann: /woker start stud timer:120\nann: /woker go\nwait 121")
    assert (await saved(table)).stage is Stage.WRITING
    await table.play("wait 1")
    assert (await saved(table)).stage is Stage.BREAK


@pytest.mark.config('[woker]\ncards = ["A 30 7"]')
async def test_an_operators_deck_sets_the_points_and_the_seats(table):
    log = await table.play("ann: /woker start\nbob press: Join\ncy press: Join\nann: /woker go")
    assert tells(log.to("cy"), "2 seats")
    assert await seated(table) == ["ann", "bob"]
    await table.play("wait 32\nann dm: aa")
    assert (await held(table)).play.score == 14 - 49


async def test_each_hand_keeps_the_weeks_words_that_it_was_dealt_under(table, monkeypatch):
    week = ["planets"]

    async def words_now(*_):
        return tuple(week)

    monkeypatch.setattr("bot.hosts.woker.host.words_now", words_now)
    stack(monkeypatch, "planetsox")
    await table.play("ann: /woker start\nann: /woker go")
    week[0] = "oxen"
    hand = "ann dm: keep\nann dm: planets ox\nwait 62\nwait 12"
    await table.play(f"{hand}\n{hand}")
    assert (await saved(table)).sheet == ((27,), (19,))
    sheet = (await table.play("ann: /woker status")).last("ann")
    assert " 1 | +27  27\n 2 | +19  46" in sheet.text
    assert "46" in sheet.alt


async def test_five_hands_between_two_people_reach_the_leaderboard(table, monkeypatch):
    stack(monkeypatch, DRAW)
    hand = "ann dm: keep\nbob dm: keep\nann dm: planets !done\nbob dm: woker ants !done\nwait 12\n"
    log = await table.play(TWO.format("hands:5") + "\n" + hand * 5)
    assert "bob · 140 points · best hand 28" in log.channel
    assert "Unranked" not in log.channel
    assert "1 win" in (await table.play("ann: /woker leaderboard")).to("ann")
