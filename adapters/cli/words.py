"""The commands that ask the dictionary."""

from typing import Annotated

import typer

from adapters.cli.streams import AsJson, input_lines, report, write
from adapters.terminal.escapes import printable
from games.words.language import DEFAULT
from games.words.lexicon import Flaw

LanguageCode = Annotated[str, typer.Option(metavar="CODE", help="Such as es, if its pack is installed.")]


def check(
    context: typer.Context,
    typed: Annotated[
        list[str] | None, typer.Argument(metavar="WORD", help="By default, standard input.")
    ] = None,
    language: LanguageCode = DEFAULT,
    as_json: AsJson = False,
) -> None:
    """Judge words as the games do."""
    lexicon = context.obj.words.lexicon(language)
    for line in typed or input_lines():
        # What holds no attempt at a word, such as 123, still gets its verdict.
        for word in lexicon.entries(line) or line.split():
            flaw = lexicon.judge(word)
            correctable = flaw not in (None, Flaw.SLUR, Flaw.BLOCKED)
            record = {
                "word": word,
                "valid": flaw is None,
                "reason": flaw and flaw.value,
                "key": lexicon.key(word),
                "plural": flaw is None and lexicon.is_plural(word),
                "past": flaw is None and lexicon.is_past(word),
                "correction": lexicon.nearest(word) if correctable else None,
            }
            if (written := lexicon.written(word)) != word:
                record["written"] = written
            report(record, f"{printable(written)}: {_in_words(record)}", as_json=as_json)


def words(context: typer.Context, language: LanguageCode = DEFAULT) -> None:
    """List every accepted word."""
    write("\n".join(context.obj.words.lexicon(language).words()))


def _in_words(record: dict[str, object]) -> str:
    if not record["valid"]:
        return f"no, {record['reason']}" + (
            f" (nearest: {record['correction']})" if record["correction"] else ""
        )
    notes = [
        "could be a plural" if record["plural"] else "",
        "could be a past tense" if record["past"] else "",
        f"the same word as {record['key']}" if record["key"] != record["word"] else "",
    ]
    return ", ".join(filter(None, ["yes", *notes]))
