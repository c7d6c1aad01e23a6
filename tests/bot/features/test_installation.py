"""A server's data is erased if the bot has gone from it, and only then, whatever news was missed."""

from tests.bot.runtime.test_outages import fill_the_disk
from tests.rigs.storage import dump

DAY = 24 * 3600


async def set_up(bare, *servers):
    for server in servers:
        await bare.ask("ann", "wow start rounds:1", server=server, channel=f"#{server}")
        await bare.ask("ann", "wow go", server=server, channel=f"#{server}")
        await bare.dm("ann", "street")
        await bare.wait(80)


async def kept(bare):
    return sorted(row.server for row in (await dump(bare.parlor))["results"])


async def test_news_of_servers_waits_in_order_for_a_failing_database(bare, monkeypatch):
    await set_up(bare, "slack:back", "slack:gone")
    await bare.parlor.server_gone("slack:back")
    with monkeypatch.context() as patch:
        fill_the_disk(bare, patch)
        await bare.parlor.installed("slack:back", None)
        await bare.parlor.installed("slack:gone", None)
        await bare.parlor.server_gone("slack:gone")
    await bare.wait(31 * DAY)
    assert await kept(bare) == ["slack:back"]


async def test_a_list_of_servers_makes_up_for_news_that_never_came(bare):
    await set_up(bare, "discord:other", "slack:back", "slack:gone", "slack:stayed")
    await bare.parlor.server_gone("slack:back")
    for _ in range(2):
        assert len(await kept(bare)) == 4
        await bare.parlor.serves_only(["slack:back", "slack:stayed"])
        await bare.wait(16 * DAY)
    assert await kept(bare) == ["discord:other", "slack:back", "slack:stayed"]
