"""Contests: each round of a one-try attempt is dealt once and shown, and its words count once."""

import asyncio
from functools import partial

from games.woker import Play
from tests.chaos.players import woker, wow

_SURELY_OPEN = 30  # Seconds after a round's cards were first shown.
_LATEST_COUNTED = 300  # Seconds after Done, by when a DM that was held up has counted or never will.


async def weekly(room):
    (name,) = room.names
    await room.insist(partial(room.command, name, "woker challenge"), partial(room.button, name, "deal"))
    rounds = await _attempt(room, name, 5, _write_hand)
    total = 0
    for shown, owed in rounds:
        total += (shown.state.hand.holdings[0].play or Play()).score
        _check_words(room, shown, owed, woker.played(shown, 0))
    await _check_total(room, name, rounds, total)
    return True


async def daily(room):
    (name,) = room.names
    await room.insist(partial(room.command, name, "wow daily"), partial(room.button, name, "deal"))
    rounds = await _attempt(room, name, 3, _write_list)
    await _check_total(room, name, rounds, _check_lists(room, rounds))
    return True


async def duel(room):
    """The two never send the same word, so each total is simply what that player's words are worth."""
    challenger, opponent = room.names
    invitation = await room.insist(
        partial(room.command, challenger, "wow duel"),
        lambda: next((shown for shown in room.channel if shown.button("accept")), None),
    )
    edition = invitation.step_of("accept")  # The command may have opened more duels than one.
    await room.press_until(opponent, "accept", partial(room.button, opponent, "deal", edition), edition)
    await room.insist(
        partial(room.command, challenger, "parlor duels"), partial(room.button, challenger, "deal", edition)
    )
    played = await asyncio.gather(*(_attempt(room, name, 4, _write_list, edition) for name in room.names))
    result = await room.until(
        lambda: next((shown for shown in room.channel if shown.button("rematch")), None)
    )
    for rounds in played:
        room.check_shown("the duel's result", result, _check_lists(room, rounds))
    return True


async def _write_hand(room, name, shown):
    return await woker.write(room, name, shown.state.hand.holdings[0].cards)


async def _write_list(room, name, shown):
    words = wow.fitting(shown.state.flips[0])[room.names.index(name) :: 2][:2]
    journey = room.dm(name, " ".join(words))
    await room.until(lambda: set(words) <= set(_typed(room.seen_by(name)[-1])), 15)
    return dict.fromkeys(words, journey)


def _check_lists(room, rounds):
    """Gives what they are worth."""
    for shown, owed in rounds:
        _check_words(room, shown, owed, _typed(shown))
    return sum(wow.worth(_typed(shown)) for shown, _ in rounds)


async def _attempt(room, name, count, write, edition=None):
    """Plays every round. Gives the last screen of each, with the words that it must hold."""
    owed, written = {}, {}
    for number in range(1, count + 1):
        screens = partial(_of_round, room, name, number)
        dealt = (await room.press_until(name, "deal", screens, edition))[0]
        await room.think()
        in_time = room.now < min(shown.at for shown in screens()) + _SURELY_OPEN
        sent = {} if _is_played(screens()) else await write(room, name, dealt)
        owed[number], written[number] = sent if in_time else {}, set(sent)
        while not _is_played(screens()):
            waits = not screens()[-1].table.timed  # An outage has stopped its clock.
            room.ledger.counts["rounds resumed"] += waits
            if press := room.button(name, "resume" if waits else "done"):
                press(name)
            await room.until(partial(_is_played_now, screens), room.random.uniform(4, 8))
        await room.linger()
    # Done can overtake a DM that the platform holds up. If an outage then reopens the round, the DM counts.
    await room.until(lambda: written[count] <= set(_typed(screens()[-1])), _LATEST_COUNTED)
    rounds = []
    for number, sent in owed.items():
        screens = _of_round(room, name, number)
        room.compare(f"deals of round {number} to {name}", len({shown.table.id for shown in screens}), 1)
        if strays := set(_typed(screens[-1])) - written[number]:
            room.breach("doubled", f"{strays} of {name} came from another round into round {number}")
        answered = {word for shown in screens for word in _typed(shown) if word in shown.words}
        rounds.append((screens[-1], answered | {word for word, journey in sent.items() if journey.punctual}))
    return rounds


def _of_round(room, name, number):
    return [shown for shown in room.seen_by(name) if shown.table.options.get("number") == number]


def _is_played(screens):
    return screens[-1].table.over or screens[-1].table.seats[0].done


def _is_played_now(screens):
    return _is_played(screens())


def _typed(shown):
    lists = getattr(shown.state, "hand", shown.state).lists
    return [word for words in lists.values() for word in words.entries]


def _check_words(room, shown, owed, counted):
    room.ledger.counts["contest words"] += len(owed)
    for word in owed:
        room.compare(f"{word} in round {shown.table.options['number']}", counted.count(word), 1)


async def _check_total(room, name, rounds, total):
    """The total comes from the saved attempt, and not from any one round's table."""
    last = rounds[-1][0].table.id

    def shown():
        return any(each.table.id == last and each.shows(total) for each in room.seen_by(name))

    if not await room.until(shown, 300):
        room.breach("wrong screens", f"{name} was never shown their total of {total}")
