"""Screens as Discord messages."""

import re

import discord

from bot.screen import Form, Grid, Item, Line, Note, Screen, Span, Time

_MARKUP = re.compile(r"[\\*_~|`<\[\]]")
_LINE_MARKUP = re.compile(r"^(\s*\d*)([-#>]|(?<=\d)[.)])")
# Where a zero-width space keeps text from becoming a mention or a link.
_BREAK_AFTER = re.compile(r"@|:(?=//)|(?<=\w)\.(?=[^\W\d])")
_WRAPPERS = {"bold": "**", "struck": "~~"}
_TONES = {
    "plain": discord.ButtonStyle.secondary,
    "primary": discord.ButtonStyle.primary,
    "danger": discord.ButtonStyle.danger,
}
TEXT_BOX = "text"


def content(screen: Screen) -> str:
    title = [f"### {_escaped(screen.title)}"] if screen.title else []
    return "\n".join([*title, *map(_item, screen.body)])


def components(screen: Screen) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    if picker := screen.picker:
        options = [discord.SelectOption(label=label, value=value) for value, label in picker.options]
        view.add_item(
            discord.ui.Select(
                custom_id=picker.action, placeholder=picker.prompt, options=options, max_values=picker.most
            )
        )
    for row, buttons in enumerate(screen.buttons, bool(picker)):
        for button in buttons:
            view.add_item(
                discord.ui.Button(
                    label=button.label[:80], custom_id=button.action, style=_TONES[button.tone], row=row
                )
            )
    view.stop()  # So discord.py keeps nothing: presses come by their ids, before and after a restart.
    return view


def modal(form: Form) -> discord.ui.Modal:
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id=TEXT_BOX,
        style=discord.TextStyle.paragraph,
        default=form.value[:4000] or None,
        required=False,
    )
    dialog = discord.ui.Modal(title=form.title[:45], custom_id=form.action)
    dialog.add_item(discord.ui.Label(text=form.label[:45], component=box))
    dialog.stop()
    return dialog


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
    if span.style == "code":
        return f"`{_verbatim(span.text)}`"
    # Markup does not close after a space.
    text, wrapper = span.text.rstrip(), _WRAPPERS[span.style]
    return f"{wrapper}{_escaped(text)}{wrapper}{span.text[len(text) :]}"


def _escaped(text: str) -> str:
    return _BREAK_AFTER.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", text))


def _verbatim(text: str) -> str:
    return text.replace("`", "ˋ").replace("@", "@\u200b")
