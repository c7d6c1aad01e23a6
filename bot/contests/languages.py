"""Which language's edition a request is about.

Each language has its own series of editions. Those of one day or week share their date and closing time.
"""

import re
from contextlib import suppress
from typing import Any

from bot.commands.word_choice import LANGUAGE
from bot.contests import attempts, editions, opening
from bot.contests.contest import Contest
from bot.core import settings
from bot.core.invocation import Invocation
from bot.core.job import Job
from games.common import Refusal
from games.words.language import is_installed, language_named

_LABELLED = re.compile(r"(?i)(?<!\S)-*lang(?:uage)?\s*[:=]\s*(\S*)")
_ALONE = re.compile(r"(?i)(?:in |lang(?:uage)? )?(\w+)")  # As in /wow daily spanish.


async def asked(invocation: Invocation, server: str) -> str:
    """The language that the request names, or else the server's."""
    return invocation.text(LANGUAGE.name) or await settings.language(invocation.job, server)


async def to_play(invocation: Invocation, contest: Contest[Any], server: str) -> str:
    """As `asked`, except that a request which names no language goes back to an unfinished try.

    In a channel, that is only a try which was in the server's language before a moderator changed that.
    """
    job, language = invocation.job, await asked(invocation, server)
    if LANGUAGE.name in invocation.options:
        return language
    tried = await attempts.same_day(
        job.connection, await opening.peek(job, contest, server, language), invocation.person.id
    )
    unfinished = [
        each.language
        for each in tried
        if not each.finished
        and is_installed(each.language)
        and (each.in_server_language or not invocation.request.channel)
    ]
    return language if language in unfinished else next(iter(unfinished), language)


async def in_use(job: Job, contest: Contest[Any], server: str) -> list[str]:
    """The server's language, and then each other in which it has had this contest."""
    own = await settings.language(job, server)
    return [own, *sorted(set(await editions.languages(job.connection, server, contest.name)) - {own})]


async def check_post(invocation: Invocation) -> None:
    """For a command that changes a contest's post, which a server has in its own language alone."""
    if invocation.text(LANGUAGE.name) not in (
        "",
        await settings.language(invocation.job, invocation.request.server),
    ):
        raise Refusal(
            "The post is in the server's language, which a moderator sets in /parlor settings. "
            "To change the post, leave the language out."
        )


def take_from_text(invocation: Invocation, *names: str) -> None:
    """Finds a language inside any of these text options, each of which takes the rest of a typed line."""
    for name in names:
        if found := _LABELLED.search(text := invocation.text(name)):
            invocation.options[LANGUAGE.name] = language_named(found[1].strip('"“”,.')).code
            invocation.options[name] = f"{text[: found.start()]}{text[found.end() :]}".strip()
        elif alone := _ALONE.fullmatch(text):
            with suppress(Refusal):
                invocation.options[LANGUAGE.name] = language_named(alone[1]).code
                del invocation.options[name]
