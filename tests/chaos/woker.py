"""WOKER with betting: every bet is paid once, exchanges and words stand, and the chips add up."""

import re
from collections import Counter
from functools import cache, partial
from itertools import product

from games.words.load import load_lexicon
from tests.chaos import table
from tests.chaos.room import latest, matching

HANDS, CHIPS, ANTE = 2, 200, 5
_STAGES = {"Exchange": 0, "Words": 1, "Showdown": 2, "No showdown": 2}
_WORD = r"(?:^|· )([a-z]+)(?: \((\S+)\))? \d"  # And its cards, if one is a joker.
_PROMPT = re.compile(r"^(Your turn\.|Exchange up to|Type your words)", re.MULTILINE)
_HEADING = r"\AHand (\d+) of \d+ · (.*)"


async def play(room):
    if not await table.gather(room, "woker", betting=True, hands=HANDS):
        return False
    bets = {}  # By the screen that asked for it: how many chips the button that was pressed costs.
    await table.play_out(room, partial(_play, room, bets))
    table.check_order(room, room.channel, _place, complete=[(n + 1, 2) for n in range(HANDS)])
    chips = dict.fromkeys(room.names, CHIPS)
    for number in range(1, HANDS + 1):
        showdown = latest(room.channel, rf"\AHand {number} of \d+ · (No s|S)howdown").text
        chips = _check_chips(room, number, showdown, chips, bets)
        for name in room.names:
            _check_cards(room, name, number, showdown)
    table.check_podium(room, chips)
    await table.check_leaderboard(room, "woker", room.names[0])
    return True


async def _play(room, bets, name):
    screens, shown = room.private[name], None

    def newer():
        asking = _prompts(screens)
        return asking[-1] if asking and asking[-1] is not shown else None

    while True:
        shown = await room.until(newer)
        await room.think()
        if "Your turn." in shown.text:
            label, bets[shown] = _choose(room, shown, name)
            await room.insist(partial(shown.buttons[label], name), lambda: newer() or _answer(screens, shown))  # noqa: B023
        elif "Keep all" in shown.buttons:
            await _exchange(room, name, shown, newer)
        else:
            await _write(room, name, shown, newer)


def _prompts(screens):
    """The screens that ask for a move, without their repeats."""
    asking = {}
    for shown in screens:
        if shown.new and _PROMPT.search(shown.text):
            asking.setdefault(re.sub("Time is up .*", "", shown.text), shown)
    return list(asking.values())


def _answer(screens, prompt):
    """A press is answered in place."""
    return latest([shown for shown in screens if shown.message == prompt.message], r"\AYou [a-z]+")


def _choose(room, shown, name):
    staked = re.search(rf"▶ {name} · (\d+) chips(?: · bet (\d+))?", shown.text)
    costs = {"Check": 0}
    for label in shown.buttons:
        if found := re.fullmatch(r"(Call|Bet|Raise to) (\d+)", label):
            costs[label] = int(found[2]) - (0 if found[1] == "Call" else int(staked[2] or 0))
    choices = [label for label in costs if label in shown.buttons]
    label = room.random.choice(choices if int(staked[2] or 0) < 10 else choices[:1])
    return label, costs[label]


async def _exchange(room, name, shown, newer):
    discards = room.random.sample(_cards(shown.text), 2)
    room.dm(name, f"exchange {' '.join(discards)}")
    if not await room.until(newer, 25):
        await room.insist(partial(shown.buttons["Keep all"], name), newer)


async def _write(room, name, shown, newer):
    cards, sent = Counter(_cards(shown.text)), set()
    for _ in range(2):
        if fitting := [word for word, letters in _short_words() if letters <= cards and word not in sent]:
            room.dm(name, word := room.random.choice(fitting))
            cards -= Counter(word)
            sent.add(word)
            await room.until(partial(latest, room.private[name], rf"^✅ .*\b{word}\b"), 15)
            await room.think()
    over = rf"\AHand {re.match(_HEADING, shown.text)[1]} of \d+ · Result"
    await room.insist(
        partial(shown.buttons["Done"], name), lambda: newer() or latest(room.private[name], over)
    )


@cache
def _short_words():
    words = [word for word in load_lexicon().familiar(10) if len(word) == 3 and word not in ("for", "bet")]
    return [(word, Counter(word)) for word in words]


def _cards(text):
    return re.search("Your cards: (.*)", text)[1].lower().split()


def _place(text):
    if (found := re.match(_HEADING, text)) and found[2] in _STAGES:
        return int(found[1]), _STAGES[found[2]]
    return (HANDS + 1, 0) if re.match(table.PODIUM, text) else None


def _of_hand(screens, number):
    return [shown for shown in screens if shown.text.startswith(f"Hand {number} of")]


def _check_chips(room, number, showdown, before, bets):
    """Gives the chips after the hand."""
    after = {
        name: int(re.search(rf"^Chips: .*{name} (\d+)", showdown, re.MULTILINE)[1]) for name in room.names
    }
    table.compare(room, f"chips after hand {number}", sum(after.values()), CHIPS * len(after))
    won = Counter()
    for who, pot, shares in re.findall(r"💰 (.*) (?:won|split) .* of (\d+)(.*)", showdown):
        amounts = re.findall(r"\d+", shares) or [pot]
        won.update(dict(zip(re.findall(r"[a-z]+\d+", who), map(int, amounts), strict=True)))
    paid = tuple(before[name] + won[name] - after[name] for name in room.names)
    stakes = [_stakes(room, name, number, before[name], bets) for name in room.names]
    # What nobody matched goes back.
    possible = {tuple(min(stake, sorted(each)[-2]) for stake in each) for each in product(*stakes)}
    if paid not in possible:
        table.compare(room, f"chips paid in hand {number}", paid, min(possible))
    return after


def _stakes(room, name, number, chips, bets):
    """All that they can have paid. A press that got no answer may have counted, or not."""
    screens, possible = room.private[name], {ANTE}
    for turn in _of_hand(_prompts(screens), number):
        if found := re.search(rf"▶ {name} · (\d+) chips", turn.text):
            paid, cost = chips - int(found[1]), bets.get(turn, 0)
            if paid not in possible:
                table.compare(room, f"chips paid by {name} in hand {number}", paid, min(possible))
            answered = bool(_answer(screens, turn))
            room.ledger.counts["WOKER bets"] += answered
            possible = {paid + cost} if answered else {paid, paid + cost}
    return possible


def _check_cards(room, name, number, showdown):
    line = re.search(rf"^{name} \d+: (.*)", showdown, re.MULTILINE)
    if line is None:  # They folded.
        return
    words = re.findall(_WORD, line[1])
    unused = re.findall(r"(?<!\S)[A-Z?](?!\S)", line[1])
    held = sorted("".join([*(laid or word for word, laid in words), *unused]).lower())
    screens = _of_hand(room.private[name], number)
    if exchanged := [shown for shown in screens if re.search("Exchanged .* for", shown.text)]:
        room.ledger.counts["WOKER exchanges"] += 1
        kept = sorted(_cards(exchanged[0].text))
        if kept != held:
            room.breach("lost", f"{name} exchanged for {kept} in hand {number}, and showed {held}")
    cards = re.escape(" ".join(_cards(latest(screens, "^Type your words").text)).upper())
    began, ended = (_place_of(room.private[name], number + hand) for hand in (0, 1))
    receipts = matching(room.private[name][began:ended], rf"\A{cards} · .*\n✅ .*?: (.*)")
    acknowledged = {word for receipt in receipts for word, _ in re.findall(_WORD, receipt[1])}
    room.ledger.counts["WOKER words"] += len(acknowledged)
    played = Counter(word for word, _ in words)
    for word in acknowledged.union(played):
        table.compare(room, f"{word} of {name} in showdown {number}", played[word], 1)


def _place_of(screens, number):
    return screens.index(hand[0]) if (hand := _of_hand(screens, number)) else None
