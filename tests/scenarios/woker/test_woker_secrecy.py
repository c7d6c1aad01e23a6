"""Random play through the core, twice, with one player's hidden cards changed: nobody else can tell."""

from contextlib import suppress
from random import Random

import pytest

from games.common import Refusal
from games.woker import Deck

NAMES = ("ann", "bob", "cy")
# Where bob's face-down cards lie in the stock, and what he holds in each of the two games.
HIDDEN = {"draw": range(9, 18), "stud": range(4, 8), "holdem": range(5, 10), "jr6": range(6, 12)}
SECRETS = ("qzjxvkwfy", "gmhbcdpul")
LINES = [
    *["{} dm: check", "{} dm: call", "{} dm: keep"] * 4,
    *("{} dm: raise 25", "{} dm: fold", "{} dm: !done", "{} dm: to at in", "{}: /woker cards"),
    *("{}: /woker status", "{}: /woker leave", "{}: /woker join", "{}: /woker join", "wait 17"),
]


@pytest.fixture
def database_url(tmp_path):
    """Always a file, since the second game needs a database of its own beside it."""
    return f"sqlite:///{tmp_path}/first.db"


async def seen_by_others(open_rig, monkeypatch, options, seed, secret):
    """Everything shown to anyone but bob, until his hand is shown or the next is dealt."""
    stock = list(Random(seed).choices("eaiotnrs", k=80))
    for place, card in zip(HIDDEN[options.split()[0]], secret, strict=False):
        stock[place] = card
    monkeypatch.setattr(Deck, "shuffled", lambda *_: "".join(stock))
    table = await open_rig("terminal")
    screens, show = [], table.room._show
    table.room._show = lambda shown: (screens.append(shown), show(shown))
    await table.play(f"ann: /woker start {options} hands:1\nbob press: Join\ncy press: Join\nann: /woker go")
    random, tried = Random(seed), set()
    while "showdown" not in table.log.channel.lower() and "is over" not in table.log.channel:
        line = random.choice(LINES).format(random.choice(NAMES))
        if line.startswith("wait") or line not in tried:  # Until play moves on, a repeat shows nothing new.
            tried.add(line)
            with suppress(Refusal):
                if (await table.play(line)).channel:
                    tried.clear()
    await table.stop()
    assert secret[:4].upper() in table.log.to("bob").replace(" ", "")
    table.settings.database.url += "-again"

    seen = []
    for shown in screens:
        screen = shown.screen
        if "Showdown" in screen.title and screen.picture and "bob " in screen.picture.alt:
            break
        if shown.viewer is None or shown.viewer.name != "bob":
            labels = [button.label for row in screen.buttons for button in row]
            seen.append(
                (screen.title, screen.body, labels, screen.picker and screen.picker.options, screen.picture)
            )
    return seen


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(
    "options", ["draw", "stud", "holdem", "jr6", "draw betting", "stud betting", "holdem betting"]
)
async def test_no_screen_depends_on_anothers_hidden_cards(open_rig, monkeypatch, options, seed):
    one, other = [await seen_by_others(open_rig, monkeypatch, options, seed, secret) for secret in SECRETS]
    assert any(title.startswith("Hand 1") for title, *_ in one)
    assert one == other
