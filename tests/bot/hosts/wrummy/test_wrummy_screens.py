from random import Random

import pytest
from msgspec.structs import replace

from bot.chat.screen import Grid
from games.wrummy import deal
from tests.games.wrummy.tables import game
from tests.scenarios.wrummy_deals import always_deal


@pytest.mark.parametrize("start", [lambda: deal(3), lambda: game("? ? ? e s t a", "?cbd", waste="o?")])
async def test_random_presses_give_screens_that_fit_a_phone(table, monkeypatch, start):
    always_deal(monkeypatch, start())
    await table.play("ann: /wrummy start\nann dm: cat")
    ann, random = table.room.person("ann"), Random(1)
    for _ in range(120):
        shown = next(shown for shown in table.room.visible(ann) if shown.screen.picture)
        rows = shown.screen.buttons
        buttons = [button for row in rows for button in row]
        assert len(rows) <= 5
        assert all(1 <= len(row) <= 5 for row in rows)
        assert len({button.action for button in buttons}) == len(buttons)
        assert max(len(button.action) for button in buttons) <= 100
        (grid,) = (item for item in shown.screen.body if isinstance(item, Grid))
        assert max(map(len, grid.rows)) <= 27
        safe = [button for button in buttons if button.label not in ("Yes, resign", "Hint", "Text only")]
        await table.room.push(ann, random.choice(safe).action, shown)
        await table.wait(0)
        if "You won" in table.log[-1].text:
            break


async def test_no_screen_depends_on_hidden_cards_or_the_proof(table, monkeypatch):
    deals = {
        "ann": game("jq|a zk|x", "covv", waste="vt", stock="eeeeee"),
        "bob": replace(game("ee|a ss|x", "covv", waste="et", stock="aaaaaa"), proof=("cat 1w to f1",)),
    }
    lines = ["cats", "cate", "oxen", "ox 1 to f2", "!build f1", "!back", "!board columns", "!twos"]
    seen = []
    for name, dealt in deals.items():
        always_deal(monkeypatch, dealt)
        log = await table.play("\n".join([f"{name}: /wrummy start", *(f"{name} dm: {x}" for x in lines)]))
        seen.append([(screen.text, screen.buttons, screen.alt) for screen in log])
    assert seen[0] == seen[1]
