"""A word's meaning, and whether it counts."""

from bot.chat.events import Role
from bot.chat.phrases import shown
from bot.chat.screen import Item, Screen, bold, note
from bot.commands.declaration import Command, Option
from bot.commands.word_choice import language_of
from bot.core import settings
from bot.core.invocation import Invocation
from bot.table import flow
from games.common import Refusal
from games.words.lexicon import Flaw, Lexicon


async def _define(invocation: Invocation) -> Screen:
    if await flow.in_open_round(invocation.job, invocation.person.id):
        raise Refusal("No looking words up against the clock. Ask me again in the break.")
    table = await invocation.job.tables.of_person(invocation.person.id)
    server = invocation.request.server or (table.server if table else None)
    code = language_of(table.options).code if table else None
    lexicon = await settings.lexicon(invocation.job, server, code)
    words = lexicon.entries(invocation.text("word"))
    if len(words) != 1:
        raise Refusal("Give me one word.")
    return Screen(body=_entry(words[0], lexicon))


def _entry(word: str, lexicon: Lexicon) -> list[Item]:
    name = bold(shown(word, lexicon))
    if flaw := lexicon.judge(word):
        nearest = lexicon.nearest(word) if flaw is Flaw.UNKNOWN and not lexicon.hides_slur(word) else None
        offer: list[Item] = [("Did you mean ", bold(lexicon.written(nearest)), "?")] if nearest else []
        return [("❌ ", name, f" does not count: {flaw}."), *offer]
    meaning, key = lexicon.define(word), lexicon.key(word)
    body: list[Item] = [("✅ ", name, " counts."), (meaning or "I have no meaning to give for it.",)]
    if likelier := lexicon.likelier(word):
        body.append(("It is very rare. Did you mean ", bold(lexicon.written(likelier)), "?"))
    if word not in lexicon.everyday:
        body.append(note("It does not count at a table that keeps to everyday words."))
    if key != word:
        body.append(note(f"In a WOW reveal it is the same word as {shown(key, lexicon)}."))
    return body


COMMAND = Command(
    "define",
    "See what a word means, and whether it counts.",
    _define,
    [Option("word", "The word.", "text", required=True)],
    needs=Role.OUTSIDER,
)
