"""What the rest of the program knows about Discord."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING

from adapters.discord.settings import DiscordSettings
from adapters.for_platforms import Descriptor, Findings, LiveChannel, NamedChannel, Question, Settings

if TYPE_CHECKING:
    from adapters.for_platforms import Clock


async def _serve(settings: Settings, clock: Clock) -> None:
    from adapters.discord.serve import serve

    await serve(settings, clock)


def _check(settings: Settings) -> Findings:
    from adapters.discord.doctor import check

    return check(settings)


def _questions(_settings: Settings) -> Sequence[Question]:
    from adapters.discord.first_run.questions import QUESTIONS

    return QUESTIONS


def _open_live(settings: Settings, named: NamedChannel) -> AbstractAsyncContextManager[LiveChannel]:
    from adapters.discord.first_run.live import open_live

    return open_live(settings, named)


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
    questions=_questions,
    channel_shape=r"(?:\S*discord(?:app)?\.com/channels/\d+/|<#)?(?P<id>\d{15,20})(?:[/>]\S*)?",
    open_live=_open_live,
)
