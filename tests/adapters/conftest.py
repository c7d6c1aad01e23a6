import pytest


@pytest.fixture
async def lobby(rig):
    """ann hosts two rounds of S and T, and bob has joined."""
    await rig.play("ann: /wow start rounds:2 first:@ann\nbob press: Join")
    return rig


@pytest.fixture
async def game(lobby):
    """The first of those rounds has just begun."""
    await lobby.play("ann: /wow go")
    return lobby
