import asyncio
import io
import json
import logging
import re
import sqlite3

import discord
import pytest
from slack_bolt.listener.async_listener_error_handler import AsyncDefaultListenerErrorHandler
from slack_sdk.errors import SlackApiError
from sqlalchemy.exc import IntegrityError

from adapters.config import AllSettings
from adapters.upkeep.logs import handler
from bot.chat.platform import TryLater
from games.common import Refusal
from tests.rigs.discord_sim import refusal

LIST = "zebrawood quixotic"
OWN = logging.getLogger("bot.example")
SECRETS = ("my-discord-token", "5igning5ecret", "client5ecret", "p%40ssw0rd-x", "p@ssw0rd-x")
STRANGERS = (
    "xoxb-123-otherWorkspace",
    "xapp-1-A1-other",
    f"{'M' * 24}.{'G' * 6}.{'x' * 27}",
    "postgres://ann:another-one@db/games",
    "https://hooks.slack.com/commands/T1/2/replyKey",
    "https://discord.com/api/v10/webhooks/1/replyKey",
)


@pytest.fixture
def logged():
    handlers = []

    def start(form="auto", *, terminal=False):
        settings, stream = AllSettings(), io.StringIO()
        stream.isatty = lambda: terminal
        settings.run.log_format = form
        settings.discord.token = "Bot my-discord-token"
        settings.slack.signing_secret, settings.slack.client_secret = "5igning5ecret", "client5ecret"
        settings.database.url = "postgres://ann:p%40ssw0rd-x@db/games"
        handlers.append(handler(settings, stream))
        logging.root.addHandler(handlers[-1])
        return stream.getvalue

    yield start
    for each in handlers:
        logging.root.removeHandler(each)


def events(text):
    return [json.loads(line)["event"] for line in text.splitlines()]


def test_off_a_terminal_each_entry_is_one_json_line(logged):
    read = logged()
    OWN.warning("A post to %s is held up: %s", "d:1", TryLater(5))
    entry = json.loads(read())
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:.]+Z", entry.pop("timestamp"))
    assert entry == {
        "event": "A post to d:1 is held up: TryLater: asked to wait 5 s",
        "level": "warning",
        "logger": "bot.example",
    }


@pytest.mark.parametrize(("form", "terminal"), [("auto", True), ("text", False)])
def test_text_is_for_people_and_passes_on_no_escapes(logged, form, terminal):
    read = logged(form, terminal=terminal)
    OWN.warning("Logged in to %s.", "Parlor\x1b[2J")
    assert re.fullmatch(
        r"[\d: -]+ \[warning +\] Logged in to Parlor\[2J\. *\n", re.sub("\x1b.*?m", "", read())
    )


@pytest.mark.parametrize("form", ["json", "text"])
@pytest.mark.parametrize("secret", SECRETS + STRANGERS)
def test_a_secret_is_hidden_wherever_it_turns_up(logged, form, secret):
    read = logged(form)
    OWN.error("It said %s", secret, exc_info=OSError(1, f"no route to {secret}"))
    assert read().count("[hidden]") == 2
    assert secret not in read()


@pytest.mark.parametrize("form", ["json", "text"])
@pytest.mark.parametrize(
    ("error", "kept"),
    [
        (KeyError(LIST), "KeyError"),
        (OSError(LIST), "OSError"),
        (Refusal(f"{LIST} is not in your hand"), "Refusal"),
        (IntegrityError("INSERT", [LIST], sqlite3.IntegrityError(LIST)), "IntegrityError"),
        (SlackApiError("failed", {"message": {"text": LIST}}), "SlackApiError"),
        (ExceptionGroup(LIST, [ValueError(LIST)]), "ValueError"),
    ],
)
def test_an_exception_keeps_its_kind_and_place_but_not_its_words(logged, form, error, kept):
    read = logged(form)
    try:
        try:
            raise error
        except Exception as cause:
            raise RuntimeError(LIST) from cause
    except RuntimeError:
        OWN.exception("Failed: %s", error)
    assert all(part in read() for part in (kept, "RuntimeError", "raise error"))
    assert not any(word in read() for word in LIST.split())


def test_the_codes_of_a_failure_are_kept(logged):
    read = logged()
    OWN.warning("%s; %s", refusal(403, 50013), ConnectionRefusedError(111, "Connection refused"))
    assert events(read()) == ["Forbidden: 403 50013; ConnectionRefusedError: Connection refused"]


async def test_real_libraries_keep_only_fixed_wording_and_lose_what_they_quote(logged):
    read = logged()
    await AsyncDefaultListenerErrorHandler(logging.getLogger("slack_bolt")).handle(KeyError(LIST), None, None)
    await discord.Client.on_error(None, LIST)
    asyncio.get_running_loop().call_soon(int, LIST)
    await asyncio.sleep(0)
    assert events(read())[:2] == [
        "A library logged a message, which is left out since it could hold a player's words.",
        "Ignoring exception in …",
    ]
    assert json.loads(read().splitlines()[2])["exception"].endswith("ValueError")
    assert "zebrawood" not in read()


@pytest.mark.parametrize("message", [LIST, f"Unhandled: {LIST}", {"text": LIST}, ValueError(LIST)])
def test_a_library_cannot_log_a_list_in_any_form(logged, message):
    read = logged()
    library = logging.getLogger("library")
    for said, arguments in ((message, ()), ("%s", (message,)), ("%d", (message,))):
        record = library.makeRecord("library", logging.ERROR, logging.__file__, 1, said, arguments, None)
        logging.root.handlers[-1].handle(record)
    assert len(events(read())) == 3
    assert "zebrawood" not in read()
