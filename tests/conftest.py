import asyncio
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from urllib.parse import urlsplit

import asyncpg
import pytest
from hypothesis import settings as hypothesis_settings
from sqlalchemy import create_engine

from adapters.config import ENVIRONMENT, load_settings
from bot.storage.sql.location import sqlite_file
from bot.storage.sql.revisions import migrate
from games.words.load import load_lexicon

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

PLATFORMS = ("terminal", "discord", "slack")
POSTGRES = os.environ.get("TEST_POSTGRES_URL")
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
def database_url(request, tmp_path):
    """An empty SQLite file, or with TEST_POSTGRES_URL set, an empty database on that server."""
    return request.getfixturevalue("postgres_url") if POSTGRES else f"sqlite:///{tmp_path}/wordparlor.db"


@pytest.fixture(scope="session")
def _own_postgres():
    """Locks belong to a database, so each test process has one."""
    if not POSTGRES:
        pytest.skip("needs TEST_POSTGRES_URL")
    name = f"wordparlor_test_{os.getpid()}"
    _run_sql(POSTGRES, f"CREATE DATABASE {name}")
    yield urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()
    _run_sql(POSTGRES, f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def postgres_url(_own_postgres):
    _run_sql(_own_postgres, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return _own_postgres


@pytest.fixture
def settings(request, tmp_path, database_url):
    """Unless the test is marked with a config of its own, WOW always flips S and T."""
    path = tmp_path / "config.toml"
    path.write_text(_marked(request, "config", S_AND_T))
    loaded = load_settings(path)
    loaded.database.url = database_url
    return loaded


@pytest.fixture(scope="session")
def _migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "wordparlor.db"
    engine = create_engine(f"sqlite:///{path}")
    with engine.begin() as connection:
        migrate(connection)
    engine.dispose()
    return path


@pytest.fixture
async def open_rig(request, settings, _migrated_file):
    rigs = []

    async def opened(platform):
        if (path := sqlite_file(settings.database.url)) and not path.exists():
            shutil.copy(_migrated_file, path)  # Migrating takes longer than most scenarios do.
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


def _run_sql(url, sql):
    async def run():
        connection = await asyncpg.connect(url)
        await connection.execute(sql)
        await connection.close()

    with ThreadPoolExecutor() as thread:  # The test's own event loop must be left alone.
        thread.submit(asyncio.run, run()).result()
