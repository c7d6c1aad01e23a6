import asyncio

import pytest

from bot.chat.platform import Post, TryLater
from bot.chat.screen import notice
from tests.rigs.base import START
from tests.rigs.storage import dump


def failing(address, *errors):
    left = list(errors)

    async def hook(post):
        if post.to == address and left:
            raise left.pop(0)

    return hook


def times(bare, to, text):
    return [at - START for at, address, said, _ in bare.platform.calls if address == to and text in said]


@pytest.mark.parametrize(
    ("errors", "late"),
    [([TryLater(20)], 20), ([OSError("500")] * 4, 1 + 2 + 4 + 8)],
    ids=["told to wait", "backing off"],
)
async def test_a_late_flip_keeps_its_whole_window(bare, errors, late):
    await bare.ask("ann", "wow start rounds:1")
    fail = failing("#games", *errors)
    bare.platform.hook = lambda post: fail(post) if post.opens is not None else asyncio.sleep(0)
    await bare.ask("ann", "wow go")
    await bare.wait(late + 59)
    await bare.dm("ann", "street")
    await bare.wait(20)
    assert times(bare, "ann", "Round 1")[0] == late
    assert times(bare, "#games", "ann +1") == [late + 62]


async def test_a_call_that_hangs_holds_up_no_other_table(bare):
    async def hook(post):
        if post.to == "#slow" and bare.clock.now() == START:
            await bare.hang()

    bare.platform.hook = hook
    await bare.begin("ann", channel="#slow")
    await bare.begin("bob")
    await bare.wait(200)
    assert times(bare, "#games", "Reveal") == [62]
    assert times(bare, "#slow", "Reveal") == [31 + 62]


async def test_a_slow_dm_delays_nobody(bare):
    async def hook(post):
        if post.to == "bob":
            await bare.hang()

    bare.platform.hook = hook
    await bare.begin("ann", "bob")
    await bare.wait(62)
    assert times(bare, "ann", "Round 1")[0] == 0
    assert times(bare, "#games", "Reveal") == [62]


async def test_nothing_is_tried_for_ever(bare):
    await bare.ask("ann", "wow start")
    bare.platform.hook = failing("#games", *[OSError("500")] * 1000)
    await bare.ask("ann", "wow go")
    await bare.wait(4 * 3600)
    assert "have not got through for an hour" in bare.platform.texts("ann")[-1]
    assert not {"outbox", "seats"} & (await dump(bare.parlor)).keys()


async def test_receipts_that_would_queue_become_one(bare):
    await bare.begin("ann")
    bare.platform.hook = failing("ann", TryLater(5))
    before = len(bare.platform.texts("ann"))
    for word in ("start", "street", "sport"):
        await bare.dm("ann", word)
    await bare.wait(5)
    [receipt] = bare.platform.texts("ann")[before:]
    assert "start, street, sport" in receipt


@pytest.mark.parametrize("bare", [{"calls_a_second": 3}], indirect=True)
async def test_when_calls_are_scarce_receipts_wait_and_the_reveal_does_not(bare):
    names = [f"p{number}" for number in range(12)]
    await bare.begin(*names)
    await bare.wait(59)
    for name in names:
        await bare.dm(name, "street")
    await bare.wait(10)
    answers = sorted(times(bare, name, "street")[0] for name in names)  # For the last three, the reveal.
    assert answers[:6] == [59, 59, 59, 60, 60, 60]
    assert times(bare, "#games", "Reveal") == [62]


@pytest.mark.parametrize("bare", [{"threads": True}], indirect=True)
async def test_a_card_that_must_wait_holds_up_no_round_and_outlasts_a_kill(bare):
    async def hook(post):
        if post.slot == post.table:
            raise TryLater(500)

    await bare.ask("ann", "wow start rounds:1")
    bare.platform.hook = hook
    await bare.ask("ann", "wow go")
    await bare.wait(100)
    assert times(bare, "#games", "Reveal") == [62]
    assert len(times(bare, "#games", "best round")) == 1
    await bare.kill()
    bare.platform.hook = None
    before = len(bare.platform.calls)
    await bare.start()
    assert [("best round" in text, nonce) for _, _, text, nonce in bare.platform.calls[before:]] == [
        (True, None)
    ]


@pytest.mark.parametrize("in_flight", [False, True], ids=["made after its refusal", "made during its call"])
async def test_a_new_message_that_follows_a_held_edit_keeps_its_place(bare, in_flight):
    async def hook(post):
        if post.low_priority:
            if in_flight:
                await call_to_turn()
            raise TryLater(40)
        if post.renews and not post.maybe_sent:
            raise OSError("500")

    async def tell(text, **manner):
        async def make(job):
            job.post(Post("ann", notice(text), **manner))

        await bare.parlor.engine.run(make)

    async def call_to_turn():
        await tell("your turn", slot="hand", renews=True)
        await tell("time is short")

    bare.platform.hook = hook
    await tell("cards", slot="hand")
    await tell("bob bet", slot="hand", low_priority=True)
    await bare.settle()
    if not in_flight:
        await call_to_turn()
    await bare.wait(60)
    assert bare.platform.texts("ann") == ["cards", "your turn", "time is short"]
    assert "outbox" not in await dump(bare.parlor)


@pytest.mark.parametrize("bare", [{"spare_in": lambda post: 3 if post.to == "ann" else 0}], indirect=True)
async def test_a_receipt_waits_for_a_spare_call_until_it_would_hold_up_a_flip(bare):
    await bare.begin("ann", "bob", options="rounds:2")
    for name in ("ann", "bob"):
        await bare.dm(name, "street")
    await bare.wait(80)
    assert times(bare, "bob", "✅") == [0]
    assert times(bare, "ann", "street")[0] >= 62
    assert times(bare, "ann", "Round 2") == [74]


@pytest.mark.parametrize("bare", [{"bulk_seconds": 1}], indirect=True)
async def test_a_recap_to_sixty_people_is_spread_out_and_holds_up_no_game(bare):
    names = [f"p{number}" for number in range(60)]

    async def recap(job):
        for name in names:
            job.post(Post(name, notice("Recap"), bulk=True))

    await bare.parlor.engine.run(recap)
    await bare.wait(10.5)
    await bare.begin("p59")
    await bare.wait(60)
    assert times(bare, "p59", "Round 1") == [10.5]
    assert [at for name in names[:-1] for at in times(bare, name, "Recap")] == list(range(59))


async def test_the_platform_is_told_which_posts_may_have_arrived_already(bare):
    errors, tries = [TryLater(1), OSError("500")], []

    async def hook(post):
        tries.append((post.to, post.maybe_sent))
        if post.to == "bob" and not post.maybe_sent:
            await bare.hang()
        if post.to == "ann" and errors:
            raise errors.pop(0)

    bare.platform.hook = hook
    await bare.dm("ann", "hello")
    await bare.wait(5)
    await bare.dm("bob", "hello")
    await bare.kill()
    await bare.start()
    assert tries == [("ann", False), ("ann", False), ("ann", True), ("bob", False), ("bob", True)]
