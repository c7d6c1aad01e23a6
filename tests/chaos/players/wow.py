"""WOW: every word that was answered, or sent in time, is in its reveal once, and the points add up."""

import asyncio
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import pairwise

from games.words.load import load_lexicon
from tests.chaos.players import table
from tests.chaos.players.room import first, id_of
from tests.chaos.world.weather import ROUTE, Journey

ROUNDS = 2
_LAST_MOMENT = 57  # Seconds into a window of 60.
_TIME_GIVEN_BACK = 20  # Of the 30 seconds that are promised after an outage.


@dataclass
class _Sent:
    """One player's words in one round."""

    standing: set = field(default_factory=set)
    taken_back: set = field(default_factory=set)  # By an edit or a deletion.
    in_time: dict = field(default_factory=dict)  # For each word that was surely in time, its DM's journey.


async def play(room):
    if not await table.gather(room, "wow", rounds=ROUNDS):
        return False
    sent = defaultdict(_Sent)
    podium = await table.play_out(room, partial(_play, room, sent))
    totals = Counter(dict.fromkeys(room.names, 0))
    for number in range(1, ROUNDS + 1):
        _check_round(room, number, sent, totals)
    table.check_podium(room, podium, totals)
    for name in room.names:
        await table.check_leaderboard(room, "wow", name, totals[name])
    return True


async def _play(room, sent, name):
    for number in range(1, ROUNDS + 1):
        await _write(room, name, number, sent[name, number])


async def _write(room, name, number, sent):
    flip = await room.until(partial(_opening, room, number, revealed=False))
    fit = fitting(flip.state.flips[number - 1])
    words = room.random.sample(fit, min(8, len(fit)))
    words, held_back = words[2:], words[:2]
    revealed = partial(_opening, room, number, revealed=True)

    def send(some, *, in_time):
        journey = room.dm(name, " ".join(some))
        sent.standing.update(some)
        sent.in_time |= dict.fromkeys(some if in_time else (), journey)

    while words and not revealed():
        await room.think()
        some, words = words[:2], words[2:]
        send(some, in_time=room.now < flip.at + _LAST_MOMENT)
        if room.random.random() < 0.25:
            await room.think()
            sent.standing.difference_update(some)
            sent.taken_back.update(some)
            spare = room.random.randint(0, 1)  # An edit to one other word, or a deletion.
            some, words = words[:spare], words[spare:]
            room.change(name, " ".join(some))
            sent.standing.update(some)
    await room.until(lambda: revealed() or _is_answered(room, name, number, sent.standing), 30)
    if len(held_back) == 2 and room.now < flip.at + _LAST_MOMENT - 2:
        blow = room.weather.take_aim(room.platform, flip.at + _LAST_MOMENT)
        if blow and blow.port:
            await _write_to_one_worker(
                room, name, flip, blow, partial(send, held_back, in_time=True), revealed
            )
        else:
            await _write_at_last_moment(room, flip, blow, held_back, sent, send)
    await room.press_until(name, "done", revealed, flip.table.step)


async def _write_to_one_worker(room, name, flip, blow, send, revealed):
    """The DM goes to the worker that the blow hits, and any Done to another."""

    def others_are_done():
        tables = {other: room.seen_by(other)[-1].table for other in room.names if other != name}
        return all(seat.done for other, seen in tables.items() for seat in seen.seats if seat.name == other)

    last = flip.at + _LAST_MOMENT
    notice = min(room.random.choice([0.1, 4, 10]), last - room.now)  # The others may have seen it go, or not.
    await room.until(lambda: blow.before_done and others_are_done(), last - notice - room.now)
    blow.due.set()
    await asyncio.sleep(notice)
    with ROUTE.set(lambda port: port == blow.port):
        send()
    room.ledger.counts["DMs to a cut-off worker"] += 1
    if blow.before_done:
        await room.think()
        with ROUTE.set(lambda port: port != blow.port):
            await room.press_until(name, "done", revealed, flip.table.step)
    await room.until(revealed)


async def _write_at_last_moment(room, flip, blow, words, sent, send):
    """Now and then, and whenever the storm has a blow to aim at such a word."""
    if blow or room.random.random() < 0.05:
        await asyncio.sleep(flip.at + _LAST_MOMENT - 2 - room.now)
        if blow:
            blow.due.set()
        await asyncio.sleep(2)
        send(words[:1], in_time=True)
        room.ledger.counts["last-moment words"] += 1
    if blow:
        sent.standing.add(words[1])  # It is owed even if the game wrongly ends before it can be sent.
        sent.in_time[words[1]] = Journey()
        await blow.over.wait()
        await asyncio.sleep(_TIME_GIVEN_BACK)
        send(words[1:], in_time=True)
        await room.think()


def worth(words):
    return sum(2 if len(word) >= 9 else 1 for word in words)


@cache
def fitting(flip):
    """Few enough that the players often have the same one."""
    lexicon = load_lexicon()
    ending = rf"\w{{{flip.length - 1}}}" if flip.length else rf"\w{{3,}}[{flip.last}]"
    fits = re.compile(f"[{flip.first}]{ending}").fullmatch
    words = {lexicon.key(word): word for word in filter(fits, lexicon.familiar())}
    return list(words.values())[:: max(1, len(words) // 10)][:10]


def _opening(room, number, *, revealed):
    """The channel's post of a round's cards, or of its reveal."""
    return first(
        room.channel,
        lambda s: s.facts.opens is not None and (s.state.number, s.state.revealed) == (number, revealed),
    )


def _lists(screens, name, number):
    """Each of the screens that was made during the round, with the player's list as it was then saved."""
    return [
        (shown, set(shown.state.lists[id_of(shown, name)].entries))
        for shown in screens
        if shown.state and (shown.state.number, shown.state.revealed) == (number, False)
    ]


def _is_answered(room, name, number, words):
    lists = _lists(room.private[name], name, number)
    return bool(lists) and lists[-1][1] == words


def _check_list(room, name, number, sent, revealed):
    """A word that was taken back may stay, unless its player has had a screen that was made without it."""
    saved = [words for _, words in _lists(room.seen_by(name), name, number)]
    gone = sent.taken_back & {word for before, after in pairwise(saved) for word in before - after}
    receipts = [words & shown.words for shown, words in _lists(room.private[name], name, number)]
    answered = set().union(*receipts) - sent.taken_back
    owed = {word for word, journey in sent.in_time.items() if journey.punctual} - sent.taken_back
    room.ledger.counts.update({"WOW words": len(answered), "WOW words taken back": len(gone)})
    for word in answered.union(owed, revealed):
        expected = int(word in sent.standing | (sent.taken_back - gone))
        room.compare(f"{word} of {name} in reveal {number}", revealed[word], expected)


def _check_round(room, number, sent, totals):
    reveal = _opening(room, number, revealed=True)
    readings = reveal.state.readings
    for name in room.names:
        player = id_of(reveal, name)
        scored = [reading.word for reading in readings if reading.player == player]
        crossed = [reading.crossed[player] for reading in readings if player in reading.crossed]
        _check_list(room, name, number, sent[name, number], Counter(scored + crossed))
        totals[name] += (points := worth(scored))
        room.check_shown(f"reveal {number}", reveal, points, name)
    for word, scorers in Counter(reading.word for reading in readings).items():
        room.compare(f"scorers of {word} in round {number}", scorers, 1)
