import pytest

from tests.rigs.bare import Bare


@pytest.fixture
async def bare(request, settings):
    """A running core. Parametrise it indirectly to give the platform's traits."""
    core = Bare(settings, **getattr(request, "param", {}))
    await core.start()
    yield core
    await core.close()
