import pytest


@pytest.fixture
async def rig(open_rig):
    return await open_rig("slack")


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
