"""Duels in WOW and WOKER."""

import pytest
from msgspec import json

from bot.rankings.ratings import rating_of
from games.woker import FAMILIAR, Options, score, solve
from tests.rigs.storage import dump, mentioning
from tests.scenarios.contests.apart import ANN, BOB, DAY, attempts, duel, rounds, rows

INVITE = "ann: /wow duel opponent:@bob"
THREE_DAYS = f"wait {3 * DAY}"
SCRIPT = (
    "ann: /wow duel opponent:@bob\n"
    + "ann press: Start round\nann dm: start street statement !done\n" * 4
    + "bob press: Accept\n"
    + "bob press: Start round\nbob dm: start sweet !done\n" * 4
)


async def board(rig):
    """Each person's games, wins and points."""
    return {
        row.name: (row.games, row.wins, row.points)
        for row in await rows(rig, "standings")
        if row.period == "all"
    }


async def ratings(rig):
    return {row.name: rating_of(row.skill) for row in await rows(rig, "profiles") if row.skill is not None}


async def test_ann_wins_twelve_to_eight(rig):
    log = await rig.play(SCRIPT)
    log += await rig.play("wait 10")
    assert await board(rig) == {"ann": (1, 1, 12), "bob": (1, 0, 8)}
    assert await ratings(rig) == {"ann": 1024, "bob": 976}
    assert all("12 to 8" in log.last(to).text for to in ("ann", "bob", "channel"))


async def test_the_opponent_reads_first_in_rounds_one_and_three(table):
    await duel(table, "start", "start")
    scores = {
        name: json.decode(detail)["scores"]
        for name, detail in await attempts(table, "detail", contest="wow-duel")
    }
    assert scores == {"ann": [0, 1, 0, 1], "bob": [1, 0, 1, 0]}
    assert await board(table) == {"ann": (1, 0, 2), "bob": (1, 0, 2)}


async def test_the_invitation_mentions_only_the_opponent_and_sends_no_dm(rig):
    log = await rig.play(f"{INVITE}\nwait {4 * DAY}")
    assert [seen.to for seen in log].count("channel") == 1
    assert list(log.last("channel").pinged) == ["bob"]
    assert log.to("bob") == ""


async def test_someone_who_asked_is_told_of_a_duel_and_of_its_last_day(table):
    await table.play("wait 43200\nbob: /parlor notify duel on")
    assert "Accept" in (await table.play(INVITE)).buttons("bob")
    assert [seen.to for seen in await table.play(THREE_DAYS)] == ["bob"]


async def test_only_the_person_named_can_answer_and_only_then_see_cards(table):
    await table.play(f"{INVITE}\ncy press: Accept\ncy press: Decline\nann press: Accept")
    [edition] = await rows(table, "editions")
    for name in ("bob", "cy"):
        await table.room.push(
            table.room.person(name),
            f"terminal:server|{edition.number}||wow-duel deal",
            table.room._messages[0],
        )
    assert await rows(table, "attempt_rounds") == []
    assert "Start round" in (await table.play("bob press: Accept")).buttons("bob")


async def test_an_open_challenge_waits_for_the_first_to_accept(table):
    await table.play("ann: /wow duel")
    await rounds(table, "ann", ANN, 4)
    log = await table.play(f"wait {DAY}\nbob press: Accept\ncy press: Accept")
    assert log.buttons("cy") == []
    await rounds(table, "bob", BOB, 4)
    assert await board(table) == {"ann": (1, 1, 12), "bob": (1, 0, 8)}


@pytest.mark.parametrize("ending", ["bob press: Decline", THREE_DAYS])
async def test_a_duel_that_is_declined_or_never_accepted_counts_for_nothing(table, ending):
    await table.play(INVITE)
    await rounds(table, "ann", ANN, 1)
    log = await table.play(f"{ending}\nbob press: Accept\nann press: Start round")
    assert log.channel == ""
    assert ("Stop these" in log.buttons("ann")) == ("Decline" in ending)
    assert await attempts(table, "points", "rounds", contest="wow-duel") == [("ann", None, 1)]
    assert (await board(table), await ratings(table)) == ({}, {})


async def test_after_three_days_it_is_settled_as_it_stands(table):
    await table.play(f"{INVITE}\nbob press: Accept")
    await rounds(table, "ann", ANN, 1)
    await rounds(table, "bob", BOB, 4)
    await table.restart(THREE_DAYS)
    assert await board(table) == {"ann": (1, 0, 3), "bob": (1, 1, 8)}


@pytest.mark.parametrize(("seen", "rated"), [(0, {}), (1, {"bob": 976}), (4, {"bob": 976})])
async def test_with_no_valid_word_nobody_wins_and_whoever_saw_cards_loses_rating(table, seen, rated):
    await table.play(f"{INVITE}\nbob press: Accept")
    await rounds(table, "ann", ANN, 4)
    await rounds(table, "bob", "sxxxxt", seen)
    await table.play(THREE_DAYS)
    assert await board(table) == {"ann": (1, 0, 16)} | dict.fromkeys(rated, (1, 0, 0))
    assert await ratings(table) == rated


async def test_walking_away_from_a_bad_woker_hand_does_not_escape_its_points(table):
    await table.play("ann: /woker duel opponent:@bob\nbob press: Accept")
    await rounds(table, "bob", "", 1)
    await table.play(THREE_DAYS)
    ((name, (games, wins, points)),) = (await board(table)).items()
    assert (name, games, wins, points < 0) == ("bob", 1, 0, True)


async def test_only_the_first_three_a_day_are_ranked_and_all_count_head_to_head(table):
    for _ in range(4):
        log = await duel(table)
    assert (await board(table))["ann"] == (3, 3, 36)
    assert "you 4, bob 0" in log.to("ann")
    await table.play("bob: /parlor forget\nbob press: Erase it all")
    await duel(table)
    assert (await board(table))["ann"] == (3, 3, 36)
    await table.play(f"wait {DAY}")
    await duel(table)
    assert (await board(table))["ann"] == (4, 4, 48)


async def test_a_person_may_have_ten_open_but_invitations_take_no_room(table):
    await table.play("".join(f"ann: /wow duel opponent:@p{number}\n" for number in range(10)))
    assert not (await table.play("ann: /woker duel")).channel
    assert (await table.play("bob: /wow duel opponent:@ann")).channel
    assert "Start round" not in (await table.play("ann press: Accept")).buttons("ann")
    await table.play("wait 1\np0: /parlor duels\np0 press: Decline")
    assert (await table.play("ann: /woker duel")).channel


async def test_the_list_starts_the_oldest_duel_that_waits(table):
    await table.play(INVITE)
    await rounds(table, "ann", ANN, 4)
    await table.play("dee: /wow duel opponent:@ann\nann: /woker duel opponent:@cy\nwait 5\nann: /wow duel")
    listed = (await table.play("ann: /parlor duels")).to("ann")
    assert all(name in listed for name in ("bob", "cy", "dee"))
    assert "WOKER duel · hand 1" in (await table.play("ann press: Start round")).to("ann")


async def test_if_both_press_rematch_they_get_one_duel(table):
    await duel(table)
    log = await table.play("cy press: Rematch\nbob press: Rematch\nbob press: Rematch\nann press: Rematch")
    assert [seen.to for seen in log].count("channel") == 1
    await rounds(table, "ann", BOB, 4)
    log = await rounds(table, "bob", ANN, 4)
    assert "you 1, bob 1" in log.to("ann")


async def test_nothing_shows_cards_words_or_scores_until_it_is_settled(table):
    await table.play(INVITE)
    await rounds(table, "ann", ANN, 4)
    log = await table.play(
        "bob press: Accept\nbob: /parlor duels\nbob: /parlor mydata\nbob: /wow leaderboard"
    )
    [edition] = await rows(table, "editions")
    await table.room.push(
        table.room.person("bob"),
        f"terminal:server|{edition.number}||wow-duel review",
        table.room._messages[0],
    )
    shown = log.to("bob") + table.log.last("bob").text + table.log.channel
    assert not [secret for secret in ("street", "🟦", "16 points") if secret in shown]
    await table.play("bob: /parlor duels")
    await rounds(table, "bob", BOB, 4)
    review = (await table.play("bob press: Review")).to("bob")
    assert "statement" in review
    assert "You missed" in review


@pytest.mark.parametrize("invite", [INVITE, "ann: /wow duel"])
async def test_someone_forgotten_gets_no_second_try_and_the_duel_lapses(table, invite):
    await table.play(f"{invite}\nbob press: Accept")
    await rounds(table, "bob", BOB, 1)
    await table.play("bob: /parlor forget\nbob press: Erase it all")
    assert mentioning(await dump(table.parlor), "bob") == []
    await table.play("bob press: Accept\nbob press: Start round\ncy press: Accept")
    await rounds(table, "ann", ANN, 4)
    await table.play(THREE_DAYS)
    assert await attempts(table, "points", contest="wow-duel") == [("ann", None)]
    assert (await board(table), await ratings(table)) == ({}, {})


async def test_nobody_duels_themselves(table):
    assert not (await table.play("ann: /wow duel opponent:@ann")).channel
    assert await rows(table, "editions") == []


async def test_woker_deals_both_the_same_hands_and_an_unplayed_one_has_every_card_unused(rig, lexicon):
    await rig.play("ann: /woker duel opponent:@bob\nbob press: Accept")
    [deal] = [json.decode(row.deal) for row in await rows(rig, "editions") if row.contest == "woker-duel"]
    best = [
        solve(cards, lexicon, Options(), weekly=deal["doubles"], level=FAMILIAR) for cards in deal["cards"]
    ]
    for name, count in (("ann", 4), ("bob", 1)):
        for play in best[:count]:
            await rounds(rig, name, " ".join(word.word for word in play.words), 1)
    await rig.play(THREE_DAYS)
    unused = sum(score(cards, (), lexicon, Options()).score for cards in deal["cards"][1:])
    assert await board(rig) == {
        "ann": (1, 1, sum(play.score for play in best)),
        "bob": (1, 0, best[0].score + unused),
    }
    assert "Hand 4" in (await rig.play("bob press: Review")).to("bob")


async def test_the_challenger_is_told_if_the_channel_refuses_the_invitation(table):
    table.shut("channel")
    assert "could not post" in (await table.play(INVITE)).to("ann")
    assert "Start round" in (await table.play("bob: /parlor duels\nbob press: Accept")).buttons("bob")


async def test_an_acceptance_is_sent_only_to_a_challenger_who_has_rounds_left(table):
    await table.play("wait 43200\ncy: /wow duel opponent:@dee\n" + INVITE)
    await rounds(table, "ann", ANN, 4)
    log = await table.play("wait 3600\nbob press: Accept\ndee: /parlor duels\ndee press: Accept")
    assert (log.buttons("ann"), log.buttons("cy")) == ([], ["Play", "Stop these"])


async def test_a_challenge_that_is_withdrawn_leaves_nothing_to_accept(rig):
    log = await rig.play(f"{INVITE}\nann: /parlor duels\nann press: Withdraw")
    assert len(log.new("channel")) == 1
    assert not log.last("channel").buttons
    assert not (await rig.play("bob: /parlor duels\nann: /parlor duels")).buttons("bob")
    assert not await rig.play(THREE_DAYS)


@pytest.mark.parametrize("first", ["bob press: Accept", "ann press: Start round\nwait 62"])
async def test_a_challenge_stands_once_it_is_accepted_or_its_cards_are_seen(table, first):
    assert "stands" in (await table.play(f"{INVITE}\n{first}\nann press: Withdraw")).last("ann").text
    assert "Withdraw" not in (await table.play("ann: /parlor duels")).buttons("ann")


async def test_withdrawing_is_no_way_to_mention_someone_without_end(table):
    log = await table.play(f"{INVITE}\nann press: Withdraw\n" * 15)
    assert sum(bool(seen.pinged) for seen in log) == 10 + 3


@pytest.mark.parametrize(
    ("begin", "onward"),
    [
        ("ann: /woker duel\nann press: Start round", "Start round"),
        ("ann: /woker challenge\nann press: Start the challenge", "Next hand"),
    ],
)
async def test_a_hand_that_is_asked_for_in_the_dm_is_shown_once(rig, begin, onward):
    await rig.play(f"{begin}\nann dm: at !done\nwait 2")
    (seen,) = await rig.play(f"ann press: {onward}")
    assert "Done" in seen.buttons
    assert onward in "".join((await rig.play("wait 62")).buttons("ann"))


async def test_a_late_hand_is_shown_with_what_it_would_have_scored(table, lexicon):
    await table.play("ann: /woker duel\nann press: Start round\nwait 70")
    (hand,) = await rows(table, "attempt_rounds")
    words = " ".join(word.word for word in solve(hand.cards, lexicon).words)
    assert f"in place of {hand.points}" in (await table.play(f"ann dm: {words}")).to("ann")


async def test_someone_who_chose_text_only_gets_their_hand_as_text(table):
    await table.play("ann: /woker start\nann: /woker go\nann: /woker text\nann: /woker stop")
    hand = (await table.play("ann: /woker duel\nann press: Start round")).last("ann")
    assert ("Your cards" in hand.text, hand.alt) == (True, None)


@pytest.mark.parametrize("game", ["wow", "woker"])
async def test_rules_typed_during_a_round_are_the_duels(table, game):
    await table.play(f"ann: /{game} duel opponent:@bob\nann press: Start round")
    log = await table.play("ann dm: !rules")
    assert log.last("ann").text.startswith(f"{game.upper()} duel\nFour private")


async def test_an_invitation_from_someone_forgotten_cannot_be_answered_from_the_list(table):
    await table.play("ann: /wow duel opponent:@bob\nann: /parlor forget\nann press: Erase")
    assert "Accept" not in (await table.play("bob: /parlor duels")).buttons("bob")


async def test_a_tables_command_in_a_duel_names_no_command_that_does_not_exist(table):
    await table.play("ann: /wow duel opponent:@bob\nann press: Start round")
    told = (await table.play("ann dm: !wow appeal snorft")).to("ann")
    assert "!help" in told and "/" not in told
