import pytest


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("ann: /wow weekly", "Did you mean /woker weekly?"),
        ("ann dm: !done", "You are not in a game. Did you mean /wow done or /woker done?"),
        ("ann: /wrummy stop", "Did you mean /wrummy resign?"),
    ],
)
async def test_a_command_of_another_game_is_pointed_to(table, line, hint):
    assert hint in (await table.play(line)).to("ann")
