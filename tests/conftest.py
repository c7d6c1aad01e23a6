from importlib import import_module
from importlib.util import find_spec

import pytest
from hypothesis import settings as hypothesis_settings

from adapters.config import ENVIRONMENT, load_settings
from games.words.load import load_lexicon

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

PLATFORMS = [name for name in ("terminal", "discord", "slack") if find_spec(f"tests.rigs.{name}")]
S_AND_T = '[wow]\nfirst_cards = ["S"]\nlast_cards = ["T"]'


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch):
    """A developer's own tokens and database stay out of the tests."""
    for variable in (*ENVIRONMENT, "DYNO"):
        monkeypatch.delenv(variable, raising=False)


@pytest.fixture(scope="session")
def lexicon():
    return load_lexicon()


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path}/wordparlor.db"


@pytest.fixture
def settings(request, tmp_path, database_url):
    """Unless the test is marked with a config of its own, WOW always flips S and T."""
    path = tmp_path / "config.toml"
    path.write_text(_marked(request, "config", S_AND_T))
    loaded = load_settings(path)
    loaded.database.url = database_url
    return loaded


@pytest.fixture
async def open_rig(request, settings):
    rigs = []

    async def opened(platform):
        kind = getattr(import_module(f"tests.rigs.{platform}"), f"{platform.title()}Rig")
        rigs.append(kind(settings, _marked(request, "seed", 1)))
        await rigs[-1].start()
        await rigs[-1].wait(0)
        return rigs[-1]

    yield opened
    for rig in rigs:
        await rig.close()


@pytest.fixture(params=PLATFORMS)
async def rig(request, open_rig):
    """Each platform in turn, for a scenario in which the platform could matter."""
    return await open_rig(request.param)


@pytest.fixture
async def table(open_rig):
    """The terminal alone, for a scenario that is only about the core."""
    return await open_rig("terminal")


def _marked(request, name, default):
    marker = request.node.get_closest_marker(name)
    return marker.args[0] if marker else default
