import asyncio

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from adapters.settings import MonitorSettings
from adapters.status import Status
from adapters.upkeep.monitor import monitoring
from games.common import Refusal
from tests.rigs.disk import full_disk


async def get(port, page):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/{page}") as response:
        return response.status, await response.text()


async def test_health_and_metrics_follow_a_game_and_its_outages(table):
    status = Status("terminal", table.parlor)
    await table.play("ann: /wow start\nann: /wow go\nann dm: street")
    async with monitoring(MonitorSettings(port=0), [status]) as port:
        assert await get(port, "health") == (200, '{"terminal": "ok"}')
        page = (await get(port, "metrics"))[1]
        samples = [s for family in text_string_to_metric_families(page) for s in family.samples]
        values = {sample.name.removeprefix("wordparlor_"): sample.value for sample in samples}
        wanted = {"tables_open": 1, "events_total": 3, "posts_waiting": 0, "faults_total": 0}
        assert {name: values[name] for name in wanted} == wanted
        assert min(values["posts_sent_total"], values["commits_total"]) > 0
        assert {label for sample in samples for label in sample.labels} == {"platform", "wordparlor_state"}

        table.parlor.disconnected()
        assert await get(port, "health") == (503, '{"terminal": "connecting"}')
        await table.parlor.connected()

        with full_disk(table.parlor):
            await table.play("ann dm: sport")
            assert await get(port, "health") == (503, '{"terminal": "cannot save"}')
            assert 'wordparlor_state="cannot save"} 1.0' in (await get(port, "metrics"))[1]
        await table.wait(5)
        assert (await get(port, "health"))[0] == 200


async def test_a_database_that_hangs_is_unhealthy_at_once(table, monkeypatch):
    monkeypatch.setattr("adapters.upkeep.monitor._COUNT_SECONDS", 0.01)
    table.parlor.engine.run(lambda job: asyncio.Event().wait())
    async with monitoring(MonitorSettings(port=0), [Status("terminal", table.parlor)]) as port:
        assert await get(port, "health") == (503, '{"terminal": "cannot save"}')


async def test_a_port_that_is_taken_is_named():
    async with monitoring(MonitorSettings(port=0), []) as port:
        with pytest.raises(Refusal, match=rf"port {port}: Address already in use.*\[monitor\]"):
            await monitoring(MonitorSettings(port=port), []).__aenter__()
