from tests.rigs.slack_client import Client
from tests.rigs.slack_process import running


async def test_a_bot_in_another_process_plays_and_stops_cleanly(database_url, tmp_path):
    (config := tmp_path / "config.toml").touch()
    blank = {"SLACK_CLIENT_ID": "", "SLACK_CLIENT_SECRET": ""}  # Bolt takes even these as a wish for OAuth.
    async with running(config, database_url, **blank) as (slack, bot, until_shown):
        ann = Client(slack, slack.teams[0].user("ann"))
        assert [await ann.command("/wow start"), await ann.command("/wow go")] == [True, True]
        await until_shown("Type your words here")
    logged = (await bot.stderr.read()).decode().splitlines()
    assert (bot.returncode, slack.breaches) == (0, [])
    assert [line for line in logged if "Stopping" not in line] == []
