"""What the rest of the program knows about Slack."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING

from adapters.for_platforms import (
    Descriptor,
    Findings,
    LiveChannel,
    NamedChannel,
    Process,
    Question,
    Settings,
)
from adapters.slack.settings import SlackSettings

if TYPE_CHECKING:
    from adapters.for_platforms import Clock, Site


async def _serve(settings: Settings, clock: Clock) -> None:
    from adapters.slack.serve import serve

    await serve(settings, clock)


def _check(settings: Settings) -> Findings:
    from adapters.slack.doctor import check

    return check(settings)


def _questions(settings: Settings) -> Sequence[Question]:
    from adapters.slack.first_run.questions import questions

    return questions(settings)


def _open_live(settings: Settings, named: NamedChannel) -> AbstractAsyncContextManager[LiveChannel]:
    from adapters.slack.first_run.live import open_live

    return open_live(settings, named)


def _join_site(settings: Settings, site: Site, clock: Clock) -> None:
    from adapters.slack.web import join_site

    join_site(settings, site, clock)


def _role(slack: SlackSettings) -> Process | None:
    if not slack.wanted:
        return None
    return "web" if slack.over_http else "worker"


DESCRIPTOR = Descriptor(
    name="slack",
    settings=SlackSettings,
    variables={
        "SLACK_BOT_TOKEN": "bot_token",
        "SLACK_APP_TOKEN": "app_token",
        "SLACK_SIGNING_SECRET": "signing_secret",
        "SLACK_CLIENT_ID": "client_id",
        "SLACK_CLIENT_SECRET": "client_secret",
        "SLACK_TOKEN_KEY": "token_key",
        "SLACK_OLD_TOKEN_KEY": "old_token_key",
        "SLACK_HOST": "host",
        "PORT": "port",
        "SLACK_PUBLIC_URL": "public_url",
    },
    tokens="SLACK_BOT_TOKEN and SLACK_APP_TOKEN",
    secrets=lambda slack: [
        slack.bot_token,
        slack.app_token,
        slack.signing_secret,
        slack.client_secret,
        slack.token_key,
        slack.old_token_key,
    ],
    secret_shapes=(
        r"\b(?:xox[a-z]|xapp)-\w[\w.-]*",  # A token, such as that of a workspace that installed the app.
        r"(?<=hooks\.slack\.com/)\S+",  # The address for answering a command.
    ),
    role=_role,
    web_defaults={"host": ""},  # Every address, since the hosting service's router is on another machine.
    serve=_serve,
    check=_check,
    questions=_questions,
    channel_shape=(
        r"(?:\S*slack\.com/(?:archives|client/(?P<server>\w+))/|<#)?"
        r"(?P<id>[CG](?=[A-Z]*\d)[A-Z\d]{8,})(?:[/?|>]\S*)?"
    ),
    open_live=_open_live,
    join_site=_join_site,
)
