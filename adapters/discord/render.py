"""Turns screens and forms into Discord's text, components and modals. Players' text stays plain text."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import discord

from adapters.discord import ids
from adapters.for_platforms import (
    Button,
    Form,
    Grid,
    Item,
    Line,
    Mention,
    Note,
    Screen,
    Span,
    Time,
    mentioned,
    rows_of,
)

_MARKUP = re.compile(r"[\\*_~|`<\[\]]")
_LINE_MARKUP = re.compile(r"^([^\S\n]*(?:\d+(?=\.))?)([-#>]|(?<=\d)\.)", re.MULTILINE)
# Where a zero-width space keeps text from becoming a mention, a link or an emoji.
_BREAK_AFTER = re.compile(r"@|:(?=//|[\w+-]+:)|(?<=\w)\.(?=[^\W\d])")
_WRAPPERS = {"bold": "**", "struck": "~~"}
_TONES = {
    "plain": discord.ButtonStyle.secondary,
    "primary": discord.ButtonStyle.primary,
    "danger": discord.ButtonStyle.danger,
}
_ROWS = _WIDTH = 5
_REPEAT = "¦"  # Added to an action to make its custom id unique.
TEXT_BOX = "text"


def content(screen: Screen) -> str:
    title = [f"### {_line((screen.title,))}"] if screen.title else []
    # A blank line after small print shows that the small print belongs to the line above it.
    lines = [
        f"\n{_item(item)}" if isinstance(above, Note) and not isinstance(item, Note | Grid) else _item(item)
        for above, item in pairwise([(), *screen.body])
    ]
    return "\n".join([*title, *lines])


def components(screen: Screen) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    uses: Counter[str] = Counter()

    def unique(action: str) -> str:
        """Discord refuses a message in which two components share an id."""
        uses[action] += 1
        return action + _REPEAT * (uses[action] - 1)

    if (picker := screen.picker) and (choices := picker.options[:25]):
        view.add_item(
            discord.ui.Select(
                custom_id=unique(picker.action),
                placeholder=picker.prompt[:150],
                options=[discord.SelectOption(label=label[:100], value=value) for value, label in choices],
                max_values=min(picker.most, len(choices)),
            )
        )
    first = len(view.children)
    for row, buttons in enumerate(_packed(screen.buttons, _ROWS - first), first):
        for button in buttons:
            view.add_item(
                discord.ui.Button(
                    label=button.label[:80],
                    url=button.url,
                    custom_id=None if button.url else unique(button.action),
                    style=_TONES[button.tone],
                    row=row,
                )
            )
    view.stop()  # discord.py need not keep it: a press is understood from its custom id alone.
    return view


def allowed_mentions(screen: Screen) -> discord.AllowedMentions:
    """Lets a new message notify the person or role that its screen mentions, and nobody else."""
    allowed = discord.AllowedMentions.none()
    if mention := mentioned(screen):
        kind = "users" if ids.is_person(mention.id) else "roles"
        setattr(allowed, kind, [discord.Object(ids.snowflake(mention.id))])
    return allowed


def action_of(custom_id: str) -> str:
    return custom_id.rstrip(_REPEAT)


def modal(form: Form) -> discord.ui.Modal:
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id=TEXT_BOX,
        style=discord.TextStyle.paragraph,
        default=form.value[:4000] or None,
        required=False,
    )
    dialog = discord.ui.Modal(title=form.title[:45], custom_id=form.action)
    if form.body:
        dialog.add_item(discord.ui.TextDisplay(content(Screen(body=form.body))[:4000]))
    dialog.add_item(discord.ui.Label(text=form.label[:45], component=box))
    dialog.stop()
    return dialog


def _packed(rows: Sequence[Sequence[Button]], most: int) -> Sequence[Sequence[Button]]:
    """The buttons in their own rows if those fit in `most` rows, or else five to a row."""
    rows = [row for row in rows if row]
    if len(rows) <= most and all(len(row) <= _WIDTH for row in rows):
        return rows
    return rows_of([button for row in rows for button in row], _WIDTH)[:most]


def _item(item: Item) -> str:
    if isinstance(item, Grid):
        return "\n".join(["```", *map(_verbatim, item.rows), "```"])
    return f"-# {_line(item.line)}" if isinstance(item, Note) else _line(item)


def _line(line: Line) -> str:
    return _LINE_MARKUP.sub(r"\1\\\2", "".join(map(_span, line)))


def _span(span: Span) -> str:
    if isinstance(span, str):
        return _escaped(span)
    if isinstance(span, Time):
        return f"<t:{int(span.at)}:R>"
    if isinstance(span, Mention):
        return f"<@{'' if ids.is_person(span.id) else '&'}{ids.snowflake(span.id)}>"
    if not span.text.strip():
        return span.text
    if span.style == "code":
        return f"`{_verbatim(span.text)}`"
    # Markup does not close after a space.
    text, wrapper = span.text.rstrip(), _WRAPPERS[span.style]
    return f"{wrapper}{_escaped(text)}{wrapper}{span.text[len(text) :]}"


def _escaped(text: str) -> str:
    return _BREAK_AFTER.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", text))


def _verbatim(text: str) -> str:
    """Nothing can be escaped inside code, so a backtick becomes a character that looks like one."""
    return text.replace("`", "ˋ")
