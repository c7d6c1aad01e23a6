"""A screen's lines as Slack's three kinds of text.

Rich text is never parsed, so it carries whatever a person typed. Small print can only be mrkdwn, which
has no way to escape its markup, so it is used only for lines that hold none.
"""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import groupby

from adapters.slack.ids import Json
from bot.chat.phrases import counted
from bot.chat.screen import Grid, Item, Line, Note, Span, Styled, Time

_MARKUP = re.compile(r"[*_~`@]|:\S+:|://|\w\.[^\W\d]")  # Emphasis, a mention, an emoji or a link.
_CONTROL = re.compile(r"<(?=\S)|&(?=\w+;)")
_STYLES = {"bold": ("bold", "*"), "struck": ("strike", "~"), "code": ("code", "`")}
_HOUR = 3600


def escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def inert(text: str) -> str:
    """For a label, where Slack does not say if entities are decoded. A zero-width space suits either way."""
    return _CONTROL.sub("\\g<0>\u200b", text)


def plain(item: Item, now: float) -> str:
    if isinstance(item, Grid):
        return "\n".join(item.rows)
    spans = item.line if isinstance(item, Note) else item
    return "".join(_wording(span, now)[0] if isinstance(span, Time) else _text(span) for span in spans)


def fits_mrkdwn(line: Line) -> bool:
    return not _MARKUP.search(plain(line, 0))


def mrkdwn(line: Line, now: float) -> str:
    def marked(span: Span) -> str:
        if isinstance(span, Time):
            fallback, template = _wording(span, now)
            return f"<!date^{int(span.at)}^{template}|{fallback}>"
        text = escaped(_text(span))
        if isinstance(span, str) or not (core := text.strip()):
            return text
        mark = _STYLES[span.style][1]
        return text.replace(core, f"{mark}{core}{mark}")  # Markup neither opens nor closes by a space.

    return "".join(map(marked, line))


def rich(lines: list[Line | Note], now: float) -> list[Json]:
    """The elements of one rich text section. Small print is in italics here."""
    elements = [element for line in lines for element in (_run("\n"), *_elements(line, now))][1:]
    merged: list[Json] = []
    for (kind, _), group in groupby(elements, lambda element: (element["type"], element.get("style"))):
        alike = list(group)
        merged += [alike[0] | {"text": "".join(e["text"] for e in alike)}] if kind == "text" else alike
    return merged


def _elements(line: Line | Note, now: float) -> Iterator[Json]:
    small = ["italic"] if isinstance(line, Note) else []
    for span in line.line if isinstance(line, Note) else line:
        if isinstance(span, Time):
            fallback, template = _wording(span, now)
            yield {"type": "date", "timestamp": int(span.at), "format": template, "fallback": fallback}
        elif text := _text(span):
            yield _run(text, *small, *([_STYLES[span.style][0]] if isinstance(span, Styled) else []))


def _run(text: str, *styles: str) -> Json:
    return {"type": "text", "text": text} | ({"style": dict.fromkeys(styles, True)} if styles else {})


def _text(span: str | Styled) -> str:
    return span if isinstance(span, str) else span.text


def _wording(time: Time, now: float) -> tuple[str, str]:
    """In plain words, and as a template that Slack fills in with the reader's own time of day.

    Slack has no countdown, so a near moment is given both ways: one is quick to read, and one stays true.
    """
    seconds = round(time.at - now)
    moment = datetime.fromtimestamp(time.at, UTC)
    if abs(seconds) > _HOUR:
        return f"on {moment:%d %b at %H:%M} UTC", "on {date_short} at {time}"
    if seconds <= 0:
        return f"at {moment:%H:%M:%S} UTC", "at {time_secs}"
    if seconds <= 180:
        wait = f"in {counted(seconds, 'second')}"
        return wait, f"{wait} ({{time_secs}})"
    wait = f"in {round(seconds / 60)} minutes"
    return wait, f"{wait} ({{time}})"
