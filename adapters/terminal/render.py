"""Screens as styled fragments of text."""

from math import ceil

from adapters.for_platforms import Grid, Line, Mention, Note, Screen, Span, Styled, Time
from adapters.terminal.escapes import printable

Fragment = tuple[str, str]  # A prompt_toolkit style, and text.
Row = list[Fragment]

_STYLES = {"bold": "bold", "struck": "strike", "code": "fg:ansicyan"}
DIM = "fg:ansibrightblack"


def rows(screen: Screen, now: float) -> list[Row]:
    lines: list[Row] = [[("bold fg:ansiyellow", screen.title)]] if screen.title else []
    for item in screen.body:
        if isinstance(item, Grid):
            lines += [[("", row)] for row in item.rows]
        elif isinstance(item, Note):
            lines.append([("", "  "), *((f"{DIM} {style}", text) for style, text in _line(item.line, now))])
        else:
            lines.append(_line(item, now))
    lines += [
        [("", f"{button.label}: {button.url}")] for row in screen.buttons for button in row if button.url
    ]
    if file := screen.file:
        lines += [[("bold", file.name)], *([("", row)] for row in file.text.lstrip("\ufeff").splitlines())]
    if picker := screen.picker:
        options = ", ".join(
            label if label.lower() == value.lower() else f"{value} = {label}"
            for value, label in picker.options
        )
        lines.append([("", f"{picker.prompt}: {options}")])
    return [[(style, printable(text)) for style, text in line] for line in lines]


def as_text(screen: Screen, now: float) -> str:
    return "\n".join("".join(text for _, text in row) for row in rows(screen, now))


def _line(line: Line, now: float) -> Row:
    return [_fragment(span, now) for span in line]


def _fragment(span: Span, now: float) -> Fragment:
    if isinstance(span, Time):
        return "", _relative(span.at - now)
    if isinstance(span, Mention):
        return "bold", f"@{span.text}"
    if isinstance(span, Styled):
        return _STYLES[span.style], span.text
    return "", span


def _relative(seconds: float) -> str:
    for unit, size, least in (
        ("days", 86400, 2),
        ("hours", 3600, 2),
        ("minutes", 60, 11),
        ("seconds", 1, 1.001),
    ):
        if seconds >= size * least:
            return f"in {ceil(round(seconds / size, 1))} {unit}"
    return "in 1 second" if seconds > 0 else "now"
