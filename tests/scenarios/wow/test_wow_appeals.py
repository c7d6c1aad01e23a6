from tests.scenarios.answers import refused, tells
from tests.scenarios.saved_games import saved, winners
from tests.scenarios.wow_tables import BREAK, WINDOW, answer, begin, request, to_reveal, totals


async def appealed(rig, options="rounds:5"):
    await begin(rig, options, others="bob cy")
    await to_reveal(rig, ann="snorft", bob="start", cy="sport")
    return await rig.play("ann press: Appeal snorft")


async def passed(rig):
    return [appeal.passed for appeal in (await saved(rig)).appeals]


async def test_an_appeal_from_the_receipt_is_secret_until_the_reveal_and_rescores_it(rig):
    await begin(rig)
    log = await rig.play("ann dm: statment\nbob dm: statement\nann press: Appeal statment as statement")
    assert tells(log.to("ann"), "vote", "reveal")
    assert "statment" not in log.channel + log.to("bob")
    log = await rig.play(WINDOW)
    assert "bob +2 (total 2): statement (2)" in log.channel
    assert all(tells(log.to(name), "ann", "statment", "statement") for name in ("channel", "bob"))
    log = await rig.play("bob press: Agree")
    assert "ann +2 (total 2): statement (2)" in log.channel
    assert tells(log.channel, "appeal", "statement")
    assert await passed(rig) == [True]
    assert "ann +2 (total 2)" in log.to("ann")
    await rig.play(BREAK)
    assert await totals(rig) == {"ann": 2, "bob": 0}


async def test_an_appeal_from_the_reveal_falls_to_one_objection(rig):
    await begin(rig, others="bob cy")
    await to_reveal(rig, ann="snorft")
    log = await rig.play("ann press: Appeal a word\nann press: Appeal snorft\nbob dm: !yes\ncy press: Object")
    assert tells(log.channel, "ann", "snorft", "❌")
    assert await passed(rig) == [False]
    await rig.play(BREAK)
    assert (await totals(rig))["ann"] == 0


async def test_the_break_waits_twenty_seconds_more_and_then_half_is_enough(table):
    await appealed(table)
    assert "Round 2" not in (await table.play("bob press: Agree\nwait 31")).channel
    log = await table.play("wait 1")
    assert "It counts." in log.channel
    assert "Round 2" in log.channel
    assert "final" in str(await table.parlor.request(request(table, "ann", "wow appeal snorft", step=3)))


async def test_a_skip_waits_for_the_last_vote(table):
    await appealed(table)
    assert tells(await answer(table, "ann press: Next round"), "votes")
    assert "Round 2" not in (await table.play("bob press: Agree")).channel
    assert "Round 2" in (await table.play("cy press: Agree")).channel


async def test_an_appeal_in_the_last_round_reaches_the_podium(table):
    await appealed(table, "rounds:1")
    assert tells((await table.play("bob press: Agree\nwait 32")).channel, "ann", "bob", "cy", "win")
    assert await winners(table) == ["ann", "bob", "cy"]


async def test_stopping_closes_the_vote(table):
    await appealed(table, "rounds:2")
    assert "ann · 1 point" in (await table.play("bob press: Agree\nann: /wow stop\nwait 20")).channel
    assert "Totals: ann 1" in await answer(table, "ann press: Score sheet")


async def test_who_may_not_vote(table):
    await appealed(table)
    await refused(table, "ann press: Agree", "your appeal")
    await refused(table, "di press: Object", "not in", "game")
    await table.play("bob press: Agree")
    await refused(table, "bob press: Agree", "voted", "already")


async def test_a_vote_survives_a_restart(table):
    await appealed(table)
    await table.play("bob press: Agree")
    await table.restart("wait 100")
    assert "ann +1 (total 1): snorft" in (await table.play("cy press: Agree")).channel


async def test_an_older_entry_can_be_appealed_behind_hopeless_ones(table):
    await begin(table)
    await table.play("ann dm: snorft " + " ".join("qqqq" + "z" * n for n in range(12)))
    assert "Appeal snorft" in (await table.play("ann press: Appeal a word")).buttons("ann")


async def test_alone_with_a_computer_there_is_no_appeal(table):
    await table.play("ann: /wow start\nann: /wow bot\nann: /wow go")
    assert (await table.play("ann dm: snorft")).buttons("ann") == ["Done"]
    await refused(table, "ann dm: !appeal snorft", "another person")


async def test_a_dozen_appeals_all_get_a_ballot(table):
    names = ["bob", "cy", "di", "ed", "flo"]
    await begin(table, others=" ".join(names))
    await to_reveal(table, **{name: f"sx{name}t sz{name}t" for name in ["ann", *names]})
    await table.play("\n".join(f"{n} dm: !appeal s{x}{n}t" for n in ["ann", *names] for x in "xz"))
    await table.play("\n".join(f"{name} dm: !yes" for name in ["ann", *names]))
    assert await totals(table) == dict.fromkeys(["ann", *names], 2)


async def test_a_plain_yes_or_no_in_a_dm_is_a_vote(rig):
    await appealed(rig)
    log = await rig.play("bob dm: Yes!\ncy dm: no")
    assert "You agreed." in log.to("bob")
    assert tells(log.channel, "snorft", "❌")
    assert await passed(rig) == [False]


async def test_yes_is_a_word_while_words_are_taken(table):
    await begin(table)
    assert tells(await answer(table, "ann dm: yes"), "❌ yes", "S")


async def test_a_ballot_in_a_dm_has_only_the_votes_that_its_reader_can_cast(table):
    log = await appealed(table)
    assert (log.buttons("ann"), log.buttons("bob")) == ([], ["Agree: snorft", "Object: snorft"])
    assert (await table.play("bob press: Agree")).buttons("bob") == []


async def test_a_moderator_can_allow_a_word_that_passed(rig):
    await appealed(rig, "rounds:2")
    await rig.play("bob press: Agree\ncy press: Agree")
    await rig.play(f"bob press: Allow here from now on\n{BREAK}")
    assert "❌ snorft" in await answer(rig, "cy dm: snorft")
    await rig.play("ann press: Allow here from now on")
    assert "bob +1 (total 2): snorft" in (await to_reveal(rig, bob="snorft")).channel
    await rig.play(BREAK)
    await begin(rig)
    assert "✅" in await answer(rig, "ann dm: snorft")


async def test_the_nearest_word_to_a_guess_is_named_only_after_the_reveal(table):
    await begin(table)
    log = await table.play("ann dm: spxrt swifq\nann dm: !appeal\nann dm: !appeal spxrt start")
    assert {"Appeal spxrt", "Appeal swifq"} <= set(log.buttons("ann"))
    assert not any(word in " ".join([log.to("ann"), *log.buttons("ann")]) for word in ("sport", "swift"))
    await table.play("ann press: Appeal swifq")
    assert [appeal.word for appeal in (await saved(table)).appeals] == ["swift"]
    assert any(label.startswith("Appeal spxrt as ") for label in (await table.play(WINDOW)).buttons("ann"))
