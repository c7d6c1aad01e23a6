"""Screens as Block Kit."""

import json
import re
import secrets
from collections.abc import Iterator, Sequence
from itertools import groupby

from adapters.slack import text
from adapters.slack.ids import Json
from bot.chat.screen import Button, Form, Grid, Item, Note, Picker, Screen

TEXT_BOX = "text"
# An action's id is its kind, and then whatever keeps it apart from the others in its block.
BUTTON, MENU, TICKING, CONFIRM = "button", "menu", "ticking", "confirm"

_MOST_BLOCKS = 49  # One more is kept for a picture.
_LONGEST_BLOCKS = 12_000  # As JSON. Slack has such a limit, though it publishes no figure.
_LONGEST_HEADER = 150
_LONGEST_TEXT = 4000  # In bytes, which is the safer reading of chat.update's limit.
_LONGEST_INPUT = 3000
_LONGEST_ALT = 2000
_LONGEST_FORM_TITLE = 24


def message(screen: Screen, now: float, thread: str | None = None) -> Json:
    """`text` is what notifications show, and what screen readers read."""
    lines = filter(None, [screen.title, *(text.plain(item, now) for item in screen.body)])
    whole = text.escaped("\n".join(lines)) or "wordparlor"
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
        body = list(_body([(text.plain(item, now),) for item in screen.body], now, small_print=False))
    return [*head, *body, *controls]


def linked_image(link: str, alt: str) -> Json:
    return {"type": "image", "image_url": link, "alt_text": alt[:_LONGEST_ALT]}


def uploaded_image(file: str, alt: str) -> Json:
    return {"type": "image", "slack_file": {"id": file}, "alt_text": alt[:_LONGEST_ALT]}


def with_image(content: Json, image: Json) -> Json:
    """It goes below the text and above the controls, which alone have ids."""
    words = [block for block in content["blocks"] if "block_id" not in block]
    return content | {"blocks": [*words, image, *content["blocks"][len(words) :]]}


def modal(form: Form, metadata: str) -> Json:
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
        return small_print and isinstance(item, Note) and text.fits_mrkdwn(item.line)

    for small, group in groupby(items, is_small):
        if small:
            words = "\n".join(text.mrkdwn(item.line, now) for item in group if isinstance(item, Note))
            if words.strip():
                yield {"type": "context", "elements": [{"type": "mrkdwn", "text": words, "verbatim": True}]}
        elif parts := list(_rich_parts(list(group), now)):
            yield {"type": "rich_text", "elements": parts}


def _rich_parts(items: list[Item], now: float) -> Iterator[Json]:
    for is_grid, group in groupby(items, lambda item: isinstance(item, Grid)):
        if is_grid:
            for rows in filter(None, (text.plain(grid, now) for grid in group)):
                yield {"type": "rich_text_preformatted", "elements": [{"type": "text", "text": rows}]}
        elif elements := text.rich([item for item in group if not isinstance(item, Grid)], now):
            yield {"type": "rich_text_section", "elements": elements}


def _controls(screen: Screen, thread: str | None) -> Iterator[Json]:
    rows = [[_button(button, place) for place, button in enumerate(row)] for row in screen.buttons if row]
    menu = _menu(screen.picker) if screen.picker else []
    for block in (*menu, *({"type": "actions", "elements": row} for row in rows)):
        # A new id each time, or Slack would keep what was picked in the message that this replaces.
        yield block | {"block_id": f"{secrets.token_hex(6)} {thread or ''}".strip()}


def _button(button: Button, place: int, kind: str = BUTTON) -> Json:
    element = {
        "type": "button",
        "action_id": f"{kind} {place}",
        "text": _label(button.label),
        "value": button.action,
    }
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
    words = text.inert(words)
    fitted = words if len(words) <= longest else f"{words[: longest - 1]}…"
    return {"type": "plain_text", "text": fitted, "emoji": False}
