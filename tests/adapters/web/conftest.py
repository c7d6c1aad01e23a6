import aiohttp
import pytest

from tests.rigs.page import CHROMIUM, Client, Phone, chromium, on_loopback


@pytest.fixture
async def site():
    """Name it before any rig, which then serves its pages here."""
    async with on_loopback() as site:
        yield site


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
def connect(site, http):
    return lambda url: Client(http, url).connect()


@pytest.fixture
async def open_phone(site):
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH, so the page was not tested in a browser")
    phones = []

    async def opened(url, **manner):
        phones.append(await Phone.at(browser, url, **manner))
        return phones[-1]

    async with chromium() as browser:
        yield opened
    assert [problem for phone in phones for problem in phone.problems] == []
