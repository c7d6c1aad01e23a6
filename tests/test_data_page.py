"""docs/data.md keeps in step with the database's tables and the hosts that the bot calls."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from discord import Asset
from discord.http import Route

from adapters.slack.api import SLACK_API
from bot.storage.schema import REVISION
from bot.storage.sql.revisions import VERSION_TABLE, table_names

PAGE = (Path(__file__).parents[1] / "docs" / "data.md").read_text()


def listed(heading, column):
    """The names in code type in one column of the table under that heading."""
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n#")[0]
    cells = [line.strip("|").split("|")[column] for line in section.splitlines() if line.startswith("|")]
    return set(re.findall("`(.+?)`", " ".join(cells)))


def test_it_lists_every_table_and_no_other():
    assert listed("What is stored", -1) == table_names(REVISION) - {VERSION_TABLE}


def test_it_lists_the_hosts_that_the_bot_calls_unprompted():
    assert {urlsplit(url).hostname for url in (SLACK_API, Route.BASE, Asset.BASE)} <= listed("Hosts", 0)
