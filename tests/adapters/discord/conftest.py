import pytest


@pytest.fixture
async def rig(open_rig):
    return await open_rig("discord")
