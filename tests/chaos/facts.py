"""Lets the players know what a screen is about without reading its prose.

A bot ends each screen with a tag, and before the commit files under that tag the saved table that the screen
was made from. The tag travels with the screen through the outbox and the adapter, so a player learns the
facts of exactly those screens that reach them.
"""

import re
import time

from msgspec import Struct, json
from msgspec.structs import replace

from bot.chat.events import Reply
from bot.chat.screen import note
from bot.runtime.engine import Engine
from bot.storage.table_model import Table
from bot.storage.tables import TableStore

_TAG = re.compile(r"tag\d+x\d+")


class Facts(Struct):
    made: tuple[int, int] = (0, 0)  # When its job ended, and its place among that job's screens.
    table: Table | None = None  # As that job left it.
    posted: bool = False  # It went through the outbox, and is not the reply to a command or a press.
    opens: int | None = None  # The step whose clock starts when it arrives.


def tag_screens(folder):
    """Call it in a bot's process."""
    run, save, saved = Engine.run, TableStore.save, {}

    async def noting(store, table, due):
        saved.setdefault(store, {})[table.id] = table
        await save(store, table, due)

    def tagged(screen, facts):
        if screen.is_empty:  # It is never shown.
            return screen
        tag = "tag{}x{}".format(*facts.made)
        (folder / tag).write_bytes(json.encode(facts))
        return replace(screen, body=[*screen.body, note(tag)])

    def tagging(engine, step, **manner):
        async def tagged_step(job):
            try:
                result = await step(job)
                await job.save_tables()
            finally:
                tables = saved.pop(job.tables, {})
            now, last = time.monotonic_ns(), next(reversed(tables.values()), None)
            for number, post in enumerate(job.posts):
                facts = Facts((now, number), tables.get(post.table, last), True, post.opens)
                job.posts[number] = replace(post, screen=tagged(post.screen, facts))
            if isinstance(result, Reply):
                return replace(result, screen=tagged(result.screen, Facts((now, len(job.posts)), last)))
            return result

        return run(engine, tagged_step, **manner)

    Engine.run, TableStore.save = tagging, noting


def read(folder, text):
    """The text without its tag, and its facts. A screen that no job made has none."""
    if tags := _TAG.findall(text):
        return _TAG.sub("", text).strip(), json.decode((folder / tags[-1]).read_bytes(), type=Facts)
    return text, Facts()
