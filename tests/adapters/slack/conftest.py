import pytest


@pytest.fixture
async def rig(open_rig):
    return await open_rig("slack")


@pytest.fixture
async def lobby(rig):
    """ann hosts, and bob has joined."""
    await rig.play("ann: /wow start rounds:2 first:@ann\nbob press: Join")
    return rig


@pytest.fixture
async def game(lobby):
    """The first of two rounds of S and T has just begun."""
    await lobby.play("ann: /wow go")
    return lobby


@pytest.fixture
def meanwhile(rig):
    """What an act outside a script brought."""

    async def brought(*acts):
        before = len(rig.log)
        for act in acts:
            await act
        await rig.wait(0)
        return type(rig.log)(rig.log[before:])

    return brought
