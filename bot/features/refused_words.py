"""Shows a moderator the refused words that their players typed most, and allows one with a press."""

from itertools import islice

from bot.chat.events import Role, action
from bot.chat.phrases import counted
from bot.chat.screen import Button, Item, Screen, bold, note, rows_of
from bot.commands.declaration import Command, Option
from bot.core import settings
from bot.core.invocation import Invocation
from bot.features.settings import changes
from bot.storage import servers
from bot.storage.words import refused
from games.words.lexicon import Flaw, Lexicon

_SHOWN = 9
_IN_A_ROW = 3


async def _most_typed(invocation: Invocation) -> tuple[dict[str, int], Lexicon]:
    """The top of the list, without what has since been allowed or blocked."""
    job, server = invocation.job, invocation.server_for("refused words")
    lexicon = await settings.lexicon(job, server)
    typed = await refused.most_typed(job.connection, server, job.now)
    gaps = ((word, times) for word, times in typed if lexicon.everyday.is_gap(word))
    return dict(islice(gaps, _SHOWN)), lexicon


async def _show(invocation: Invocation, *news: Item) -> Screen:
    words, lexicon = await _most_typed(invocation)
    if not words:
        empty = f"None yet. A word that I refuse at a table is listed here for {refused.KEPT_DAYS} days."
        return Screen("Refused words", [*news, (empty,)])
    lines = [
        (bold(lexicon.written(word)), f" · {counted(times, 'time')} · {_reason(word, lexicon)}")
        for word, times in words.items()
    ]
    allow = [
        Button(f"Allow {lexicon.written(word)}", action(f"parlor allow-refused {word}", in_place=True))
        for word in words
    ]
    dismiss = Button("Dismiss these", action("parlor dismiss-refused", in_place=True))
    footnote = note("An allowed word counts in games that start from now.")
    return Screen("Refused words", [*news, *lines, footnote], [*rows_of(allow, _IN_A_ROW), [dismiss]])


def _reason(word: str, lexicon: Lexicon) -> str:
    flaw = lexicon.everyday.judge(word)
    nearest = lexicon.nearest(word) if flaw is Flaw.UNKNOWN else None
    if nearest and lexicon.may_bring_up(nearest):
        return f"{flaw}, but close to {lexicon.written(nearest)}"
    return str(flaw)


async def _allow(invocation: Invocation) -> Screen:
    job, server, word = invocation.job, invocation.server_for("refused words"), invocation.text("word")
    chosen = await settings.settings_of(job, server)
    await changes.allow(invocation, chosen, word)
    await servers.save(job.connection, server, chosen)
    await refused.dismiss(job.connection, server, (await settings.lexicon(job, server)).entries(word))
    return await _show(invocation, ("✅ ", bold(word), " is allowed here now."))


async def _dismiss(invocation: Invocation) -> Screen:
    words, _ = await _most_typed(invocation)
    await refused.dismiss(invocation.job.connection, invocation.server_for("refused words"), words)
    return await _show(invocation)


COMMANDS = [
    Command(
        "refused",
        "Moderators: see the refused words typed most, and allow them.",
        _show,
        needs=Role.MODERATOR,
        opens_screen=True,
    ),
    Command(
        "allow-refused",
        "Allow one of the refused words.",
        _allow,
        [Option("word", "The word.", "word", required=True)],
        listed=False,
        needs=Role.MODERATOR,
    ),
    Command("dismiss-refused", "Clear the words on show.", _dismiss, listed=False, needs=Role.MODERATOR),
]
