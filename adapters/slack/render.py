"""Screens as Block Kit.

Rich text is never parsed, so it carries whatever a person typed. Small print can only be mrkdwn, which
has no way to escape its markup, so it is used only for lines that hold none.
"""

import json
import re
import secrets
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby

from adapters.for_platforms import (
    Button,
    Form,
    Grid,
    Item,
    Line,
    Mention,
    Note,
    Picker,
    Screen,
    Span,
    Styled,
    Time,
    counted,
)
from adapters.slack import ids
from adapters.slack.ids import Json

TEXT_BOX = "text"
# An action's id is its kind, and then whatever keeps it apart from the others in its block.
BUTTON, LINK, MENU, TICKING, CONFIRM = "button", "link", "menu", "ticking", "confirm"
AS_TYPED = {"mrkdwn": False, "unfurl_links": False, "unfurl_media": False}  # Goes with every new post.

_MOST_BLOCKS = 49  # One more is kept for a picture.
_LONGEST_BLOCKS = 12_000  # As JSON. Slack has such a limit, though it publishes no figure.
_LONGEST_HEADER = 150
_LONGEST_TEXT = 4000  # In bytes, which is the safer reading of chat.update's limit.
_LONGEST_INPUT = 3000
_LONGEST_ALT = 2000
_LONGEST_FORM_TITLE = 24

_MARKUP = re.compile(r"[*_~`@]|:\S+:|://|\w\.[^\W\d]")  # Emphasis, a mention, an emoji or a link.
_CONTROL = re.compile(r"<(?=\S)|&(?=\w+;)")
_STYLES = {"bold": ("bold", "*"), "struck": ("strike", "~"), "code": ("code", "`")}
_HOUR = 3600


def message(screen: Screen, now: float, thread: str | None = None) -> Json:
    """`text` is what notifications show, and what screen readers read."""
    lines = filter(None, [screen.title, *(_plain(item, now) for item in screen.body)])
    whole = _escaped("\n".join(lines)) or "wordparlor"
    if len(encoded := whole.encode()) > _LONGEST_TEXT:
        start = encoded[: _LONGEST_TEXT - len("…".encode())].decode(errors="ignore")
        whole = re.sub(r"&\w*\Z", "", start) + "…"
    return {"text": whole, "blocks": blocks(screen, now, thread), "parse": "none"}


def blocks(screen: Screen, now: float, thread: str | None = None) -> list[Json]:
    """A screen with too many pieces loses its small print, and then its emphasis, but none of its words."""
    head = _heading(screen.title)
    controls = list(_controls(screen, thread))
    body = list(_body(screen.body, now, small_print=True))
    # Slack refuses an edit that leaves a message with no rich text.
    all_small = all(block["type"] == "context" for block in body)
    if all_small or len(head) + len(body) + len(controls) > _MOST_BLOCKS:
        body = list(_body(screen.body, now, small_print=False))
    if len(json.dumps([*head, *body, *controls], ensure_ascii=False)) > _LONGEST_BLOCKS:
        body = list(_body([(_plain(item, now),) for item in screen.body], now, small_print=False))
    return [*head, *body, *controls]


def with_image(content: Json, alt: str, link: str) -> Json:
    """The image goes below the text and above the controls, which are the blocks that have ids."""
    image = {"type": "image", "alt_text": alt[:_LONGEST_ALT], "image_url": link}
    words = [block for block in content["blocks"] if "block_id" not in block]
    return content | {"blocks": [*words, image, *content["blocks"][len(words) :]]}


def modal(form: Form, metadata: str, now: float) -> Json:
    short = 0 < len(form.title) <= _LONGEST_FORM_TITLE
    box = {"type": "plain_text_input", "action_id": TEXT_BOX, "multiline": True, "focus_on_load": True}
    if form.value:
        box["initial_value"] = form.value[:_LONGEST_INPUT]
    label = _label(form.label, 2000)
    return {
        "type": "modal",
        "callback_id": "form",
        "private_metadata": metadata,
        "title": _label(form.title if short else "wordparlor"),
        "submit": _label("Send"),
        "close": _label("Cancel"),
        "blocks": [
            *([] if short else _heading(form.title)),
            *_body(form.body, now, small_print=False),
            {"type": "input", "block_id": TEXT_BOX, "optional": True, "label": label, "element": box},
        ],
    }


def thread_of(block_id: str) -> str | None:
    """A press on a private message does not say which thread that is in, so its block does."""
    return block_id.partition(" ")[2] or None


def _heading(title: str) -> list[Json]:
    return [{"type": "header", "text": _label(title, _LONGEST_HEADER)}] if title else []


def _body(items: Sequence[Item], now: float, *, small_print: bool) -> Iterator[Json]:
    def is_small(item: Item) -> bool:
        return small_print and isinstance(item, Note) and _fits_mrkdwn(item.line)

    for small, group in groupby(items, is_small):
        if small:
            words = "\n".join(_mrkdwn(item.line, now) for item in group if isinstance(item, Note))
            if words.strip():
                yield {"type": "context", "elements": [{"type": "mrkdwn", "text": words, "verbatim": True}]}
        elif parts := list(_rich_parts(list(group), now)):
            yield {"type": "rich_text", "elements": parts}


def _rich_parts(items: list[Item], now: float) -> Iterator[Json]:
    for is_grid, group in groupby(items, lambda item: isinstance(item, Grid)):
        if is_grid:
            for rows in filter(None, (_plain(grid, now) for grid in group)):
                yield {"type": "rich_text_preformatted", "elements": [{"type": "text", "text": rows}]}
        elif elements := _rich([item for item in group if not isinstance(item, Grid)], now):
            yield {"type": "rich_text_section", "elements": elements}


def _controls(screen: Screen, thread: str | None) -> Iterator[Json]:
    rows = [[_button(button, place) for place, button in enumerate(row)] for row in screen.buttons if row]
    menu = _menu(screen.picker) if screen.picker else []
    for block in (*menu, *({"type": "actions", "elements": row} for row in rows)):
        # A new id each time, or Slack would keep what was picked in the message that this replaces.
        yield block | {"block_id": f"{secrets.token_hex(6)} {thread or ''}".strip()}


def _button(button: Button, place: int, kind: str = BUTTON) -> Json:
    element = {"type": "button", "text": _label(button.label)} | (
        {"action_id": f"{LINK} {place}", "url": button.url}
        if button.url
        else {"action_id": f"{kind} {place}", "value": button.action}
    )
    return element if button.tone == "plain" else element | {"style": button.tone}


def _menu(picker: Picker) -> list[Json]:
    options = [{"value": value, "text": _label(label)} for value, label in picker.options]
    if picker.most == 1:
        menu = {"type": "static_select", "action_id": f"{MENU} {picker.action}", "options": options}
        return [{"type": "actions", "elements": [menu | {"placeholder": _label(picker.prompt, 150)}]}]
    # Slack may report each tick as it is made, so the choice counts only once it is confirmed.
    several = {
        "type": "multi_static_select",
        "action_id": TICKING,
        "placeholder": _label("Pick"),
        "options": options,
        "max_selected_items": picker.most,
    }
    return [
        {"type": "section", "text": _label(picker.prompt, 150), "accessory": several},
        {"type": "actions", "elements": [_button(Button("Confirm", picker.action, "primary"), 0, CONFIRM)]},
    ]


def _label(words: str, longest: int = 75) -> Json:
    words = _inert(words)
    fitted = words if len(words) <= longest else f"{words[: longest - 1]}…"
    return {"type": "plain_text", "text": fitted, "emoji": False}


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _inert(text: str) -> str:
    """For a label, where Slack does not say if entities are decoded. A zero-width space suits either way."""
    return _CONTROL.sub("\\g<0>\u200b", text)


def _plain(item: Item, now: float) -> str:
    if isinstance(item, Grid):
        return "\n".join(item.rows)
    spans = item.line if isinstance(item, Note) else item
    return "".join(_wording(span, now)[0] if isinstance(span, Time) else _text(span) for span in spans)


def _fits_mrkdwn(line: Line) -> bool:
    return not _MARKUP.search(_plain(line, 0))


def _mrkdwn(line: Line, now: float) -> str:
    def marked(span: Span) -> str:
        if isinstance(span, Time):
            fallback, template = _wording(span, now)
            return f"<!date^{int(span.at)}^{template}|{fallback}>"
        text = _escaped(_text(span))
        if not isinstance(span, Styled) or not (core := text.strip()):
            return text
        mark = _STYLES[span.style][1]
        return text.replace(core, f"{mark}{core}{mark}")  # Markup neither opens nor closes by a space.

    return "".join(map(marked, line))


def _rich(lines: list[Line | Note], now: float) -> list[Json]:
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
        elif isinstance(span, Mention):
            kind = "user" if ids.is_person(span.id) else "usergroup"
            yield {"type": kind, f"{kind}_id": ids.parts(span.id)[1]}
        elif text := _text(span):
            yield _run(text, *small, *([_STYLES[span.style][0]] if isinstance(span, Styled) else []))


def _run(text: str, *styles: str) -> Json:
    return {"type": "text", "text": text} | ({"style": dict.fromkeys(styles, True)} if styles else {})


def _text(span: str | Styled | Mention) -> str:
    return span if isinstance(span, str) else f"@{span.text}" if isinstance(span, Mention) else span.text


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
