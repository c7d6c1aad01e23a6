"""What the rest of the program knows about Discord."""

from typing import TYPE_CHECKING

from adapters.descriptor import Descriptor
from adapters.discord.settings import DiscordSettings
from adapters.findings import Findings
from adapters.settings import Settings

if TYPE_CHECKING:
    from bot.support.clock import Clock


async def _serve(settings: Settings, clock: Clock) -> None:
    from adapters.discord.serve import serve

    await serve(settings, clock)


def _check(settings: Settings) -> Findings:
    from adapters.discord.doctor import check

    return check(settings)


DESCRIPTOR = Descriptor(
    name="discord",
    settings=DiscordSettings,
    variables={"DISCORD_TOKEN": "token"},
    tokens="DISCORD_TOKEN",
    secrets=lambda discord: [discord.token.rpartition(" ")[2]],  # Without a pasted "Bot ".
    secret_shapes=(
        r"\b[\w-]{23,}\.[\w-]{6,}\.[\w-]{27,}",  # A bot's token.
        r"(?:(?<=/webhooks/)|(?<=/interactions/))\d+/\S+",  # The address for answering an interaction.
    ),
    role=lambda discord: "worker" if discord.token else None,
    serve=_serve,
    check=_check,
)
