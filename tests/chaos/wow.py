"""WOW: every word on a receipt is in its reveal once unless it was taken back, and the points add up."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import pairwise

from games.words.load import load_lexicon
from tests.chaos import table
from tests.chaos.room import latest, matching

ROUNDS = 2
_FLIP = r"^Round {} of \d+ · (🟦 (\S+) … 🟥 (\S+))"


@dataclass
class _Sent:
    """One player's words in one round."""

    standing: set = field(default_factory=set)
    taken_back: set = field(default_factory=set)  # By an edit or a deletion.


async def play(room):
    if not await table.gather(room, "wow", rounds=ROUNDS):
        return False
    sent = defaultdict(_Sent)
    await table.play_out(room, partial(_play, room, sent))
    everything = [(n, stage) for n in range(1, ROUNDS + 1) for stage in (0, 1)]
    table.check_order(room, room.channel, _place, complete=everything)
    for screens in room.private.values():
        table.check_order(room, screens, _place)
    totals = Counter(dict.fromkeys(room.names, 0))
    for number in range(1, ROUNDS + 1):
        _check_round(room, number, sent, totals)
    table.check_podium(room, totals)
    for name in room.names:
        await table.check_leaderboard(room, "wow", name, totals[name])
    return True


async def _play(room, sent, name):
    for number in range(1, ROUNDS + 1):
        await _write(room, name, number, sent[name, number])


async def _write(room, name, number, sent):
    flip = await room.until(lambda: latest(room.channel, _FLIP.format(number)))
    _, first, last = re.search(_FLIP.format(number), flip.text).groups()
    fitting = _fitting(first, last)
    words = room.random.sample(fitting, min(6, len(fitting)))

    def revealed():
        return _reveal(room, number)

    while words and not revealed():
        await room.think()
        some, words = words[:2], words[2:]
        room.dm(name, " ".join(some))
        if room.random.random() < 0.25:
            await room.think()
            sent.taken_back.update(some)
            spare = room.random.randint(0, 1)  # An edit to one other word, or a deletion.
            some, words = words[:spare], words[spare:]
            room.change(name, " ".join(some))
        sent.standing.update(some)
    await room.until(lambda: revealed() or _receipts(room, name, number)[-1:] == [sent.standing], 30)
    if room.random.random() < 0.05:  # They leave it to the clock.
        await room.until(revealed, 70)
    await room.insist(partial(flip.buttons["Done"], name), revealed)


@cache
def _fitting(first, last):
    """Few enough that the players often have the same one."""
    lexicon = load_lexicon()
    ending = rf"\w{{{int(last) - 1}}}" if last.isdigit() else rf"\w{{3,}}[{last}]"
    fits = re.compile(f"[{first}]{ending}", re.IGNORECASE).fullmatch
    words = {lexicon.key(word): word for word in filter(fits, lexicon.familiar())}
    return list(words.values())[:: max(1, len(words) // 10)][:10]


def _place(text):
    if found := re.match(r"(Reveal · )?Round (\d+) of", text):
        return int(found[2]), int(bool(found[1]))
    return (ROUNDS + 1, 0) if re.match(table.PODIUM, text) else None


def _reveal(room, number):
    return latest(room.channel, rf"\AReveal · Round {number} ")


def _receipts(room, name, number):
    """The words on each, oldest first."""
    cards = re.escape(matching(room.channel, _FLIP.format(number))[0][1])
    receipts = matching(room.private[name], rf"\A{cards}.*\n(?:✅ .*?: (.*)|Your list is empty)")
    return [set(re.findall("[a-z]+", receipt[1] or "")) for receipt in receipts]


def _check_list(room, name, number, sent, revealed):
    """A word that was taken back may stay, unless a receipt has shown it go."""
    receipts = _receipts(room, name, number)
    gone = sent.taken_back & {word for before, after in pairwise(receipts) for word in before - after}
    acknowledged = set().union(*receipts) - sent.taken_back
    room.ledger.counts.update({"WOW words": len(acknowledged), "WOW words taken back": len(gone)})
    for word in acknowledged.union(revealed):
        expected = int(word in sent.standing | (sent.taken_back - gone))
        table.compare(room, f"{word} of {name} in reveal {number}", revealed[word], expected)


def _check_round(room, number, sent, totals):
    reveal, scorers, lists = _reveal(room, number).text, Counter(), {}
    for name in room.names:
        line = re.search(
            rf"^{name} \+(\d+) \(total (\d+)\)(.*)(?:\n *crossed out: (.*))?", reveal, re.MULTILINE
        )
        points, total, read, crossed = line.groups("")
        scored = re.findall("[a-z]+", read)
        lists[name] = Counter(scored + re.findall(r"([a-z]+) by ", crossed))
        scorers.update(scored)
        _check_list(room, name, number, sent[name, number], lists[name])
        totals[name] += (worth := sum(2 if len(word) >= 9 else 1 for word in scored))
        table.compare(room, f"points of {name} in round {number}", int(points), worth)
        table.compare(room, f"total of {name} in round {number}", int(total), totals[name])
    for word in set().union(*lists.values()):
        table.compare(room, f"scorers of {word} in round {number}", scorers[word], 1)
