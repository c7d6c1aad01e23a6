"""Block Kit as a person reads it, and as Slack's documented limits judge it."""

import html
import json
import re
from datetime import UTC, datetime

LONGEST_BLOCKS = 13_000  # Undocumented: about where Slack starts to answer msg_blocks_too_long.
_DATE = re.compile(r"<!date\^(\d+)\^([^|>]*)\|[^>]*>")
_EMPHASIS = re.compile(r"(?<!\w)([*_~`])(?=\S)(.+?)(?<=\S)\1(?!\w)")
_RICH = {"rich_text", "rich_text_section", "rich_text_preformatted", "text", "date"}
_MENTIONS = ("user", "usergroup")
NAMES = {}  # Of the people and user groups that exist, by id.
_BLOCKS = {"header", "rich_text", "context", "section", "actions", "image", "input"}


def text(blocks):
    return "\n".join(line for block in blocks if (line := _read(block)) is not None).replace("\u200b", "")


def controls(blocks):
    """Each button and menu, with its block."""
    return [
        (element, block)
        for block in blocks
        for element in (block["elements"] if block["type"] == "actions" else [block.get("accessory")])
        if element
    ]


def buttons(blocks):
    """Without the one that confirms a menu, which is the menu's own."""
    found = [pair for pair in controls(blocks) if pair[0]["type"] == "button"]
    return [pair for pair in found if not pair[0]["action_id"].startswith("confirm")]


def menus(blocks):
    return [pair for pair in controls(blocks) if "options" in pair[0]]


def image(blocks):
    return next((block for block in blocks if block["type"] == "image"), None)


def mentions(node):
    """The names of the people and user groups whom the blocks mention."""
    if isinstance(node, list):
        return [name for child in node for name in mentions(child)]
    if node["type"] in _MENTIONS:
        return [NAMES.get(node[f"{node['type']}_id"], "unknown")]
    return mentions(node.get("elements", []))


def message_flaws(message):
    found = list(_flaws(message["blocks"], 50))
    if not 0 < len(message.get("text", "").encode()) <= 4000:
        found.append("a message's text must have 1 to 4,000 bytes")
    if "<" in message.get("text", ""):
        found.append("a message's text is not escaped")
    if len(json.dumps(message["blocks"], ensure_ascii=False, separators=(",", ":"))) > LONGEST_BLOCKS:
        found.append("the blocks are too long together")
    return found


def view_flaws(view):
    found = list(_flaws(view["blocks"], 100))
    if view["type"] == "modal":
        found += [flaw for key in ("title", "submit", "close") for flaw in _sized(key, view[key]["text"], 24)]
        found += _sized("private_metadata", view["private_metadata"], 3000)
    return found


def _flaws(blocks, most):
    yield from _sized("blocks", blocks, most)
    yield from _unique("block_id", blocks)
    for block in blocks:
        if block["type"] not in _BLOCKS:
            yield f"there is no block {block['type']}"
        yield from _sized("block_id", block.get("block_id", "-"), 255)
        yield from _block_flaws(block)
    yield from (
        f"this label could ping or link: {label}"
        for label in _labels(blocks)
        if re.search(r"<\S", label.replace("<\u200b", ""))
    )
    for element, _ in controls(blocks):
        yield from _control_flaws(element)


def _labels(node):
    if isinstance(node, dict) and node.get("type") == "plain_text":
        yield node["text"]
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _labels(child)


def _block_flaws(block):
    match block["type"]:
        case "header" | "section":
            yield from _sized(
                block["type"], block["text"]["text"], 150 if block["type"] == "header" else 3000
            )
        case "rich_text":
            yield from _rich_flaws(block)
        case "context":
            yield from _sized("context", block["elements"], 10)
            for element in block["elements"]:
                yield from _sized("context text", element["text"], 3000)
                if not element.get("verbatim") or "<" in _DATE.sub("", element["text"]):
                    yield f"this could ping or link: {element['text']}"
        case "actions":
            yield from _sized("actions", block["elements"], 25)
            yield from _unique("action_id", block["elements"])
            if any(element["type"].startswith("multi") for element in block["elements"]):
                yield "an actions block cannot hold a multi-select"
        case "image":
            yield from _sized("alt_text", block["alt_text"], 2000)
            yield from _sized("image_url", block.get("image_url", "-"), 3000)
        case "input":
            yield from _sized("label", block["label"]["text"], 2000)
            yield from _sized("initial_value", block["element"].get("initial_value", "-"), 3000)


def _rich_flaws(node):
    if node["type"] in _MENTIONS:
        return
    if node["type"] not in _RICH:
        yield f"a {node['type']} element could ping or link"
    if not (node.get("elements") or node.get("text") or node.get("format")):
        yield f"a {node['type']} is empty"
    for child in node.get("elements", ()):
        yield from _rich_flaws(child)


def _control_flaws(element):
    yield from _sized("action_id", element["action_id"], 255)
    if element["type"] == "button":
        yield from _sized("button text", element["text"]["text"], 75)
        yield from (
            _sized("url", element["url"], 3000)
            if "url" in element
            else _sized("button value", element["value"], 2000)
        )
        if element.get("style") not in (None, "primary", "danger"):
            yield f"there is no button style {element['style']}"
        return
    yield from _sized("placeholder", element["placeholder"]["text"], 150)
    yield from _sized("options", element["options"], 100)
    yield from _unique("value", element["options"])
    for option in element["options"]:
        yield from _sized("option text", option["text"]["text"], 75)
        yield from _sized("option value", option["value"], 150)


def _sized(name, value, most):
    if not 0 < len(value) <= most:
        yield f"{name} has a length of {len(value)}, and must have 1 to {most}"


def _unique(key, items):
    values = [item[key] for item in items if key in item]
    if len(values) != len(set(values)):
        yield f"a {key} is repeated"


def _read(node):
    match node["type"]:
        case "header":
            return node["text"]["text"]
        case "rich_text" | "context":
            return "\n".join(map(_read, node["elements"]))
        case "rich_text_section" | "rich_text_preformatted":
            return "".join(map(_read, node["elements"]))
        case "text":
            return node["text"]
        case "user" | "usergroup":
            return f"@{mentions(node)[0]}"
        case "date":
            return _date(node["timestamp"], node["format"])
        case "mrkdwn":
            dated = _DATE.sub(lambda date: _date(int(date[1]), date[2]), node["text"])
            return html.unescape(_EMPHASIS.sub(r"\2", dated))
        case "input":
            return f"{node['label']['text']}: {node['element'].get('initial_value', '')}"
    for menu, block in menus([node]):
        options = [(option["value"], option["text"]["text"]) for option in menu["options"]]
        labels = ", ".join(label if label == value else f"{value} = {label}" for value, label in options)
        return f"{block.get('text', menu['placeholder'])['text']}: {labels}"
    return None


def _date(timestamp, template):
    at = datetime.fromtimestamp(timestamp, UTC)
    return template.format(time_secs=f"{at:%H:%M:%S}", time=f"{at:%H:%M}", date_short=f"{at:%b %d, %Y}")
