"""Reads the bot's messages as Discord shows them, and checks each against Discord's limits."""

import re
from math import ceil

_BUTTON, _MENU = 2, 3
_GAP = re.compile(r"^(-# .*\n)\n", re.MULTILINE)
_PIECE = re.compile(
    r"```\n(?P<grid>[^`]*)\n```|`(?P<code>[^`]+)`|\\(?P<escaped>[^\w\s]|_)|<t:(?P<time>\d+):R>"
    r"|<@&?(?P<mention>\d+)>"
    r"|^(?P<note>-# )|^### |\*\*|~~|\u200b"
    r"|(?P<live>[*_~|`<\[\]\\]|@\w|://|\w\.[a-z]{2}|^[ ]*(?:[->#]|\d+\.[ ]))",
    re.MULTILINE,
)


def controls(message, kind):
    return [part for row in message.components for part in row["components"] if part["type"] == kind]


def buttons(message):
    return controls(message, _BUTTON)


def menus(message):
    return controls(message, _MENU)


def text(message, now, names):
    """`names` gives the name of a person or role, by id."""

    def read(piece):
        if piece["mention"]:
            return f"@{names(int(piece['mention']))}"
        if piece["time"]:
            return _relative(int(piece["time"]) - now)
        return (
            "  "
            if piece["note"]
            else piece["grid"] or piece["code"] or piece["escaped"] or piece["live"] or ""
        )

    lines = [_PIECE.sub(read, _GAP.sub(r"\1", message.content))] if message.content else []
    for menu in menus(message):
        options = (
            o["label"] if o["label"] == o["value"] else f"{o['value']} = {o['label']}"
            for o in menu["options"]
        )
        lines.append(f"{menu['placeholder']}: {', '.join(options)}")
    return "\n".join(lines)


def flaws(message):
    ids = [part["custom_id"] for row in message.components for part in row["components"] if "url" not in part]
    pictures = [each for each in message.attachments if each["filename"].endswith(".png")]
    live = [piece["live"] for piece in _PIECE.finditer(message.content) if piece["live"]]
    policy = message.allowed_mentions
    checks = {
        "over 2,000 characters": len(message.content) > 2000,
        f"live markup {live}": live,
        "a ping of everyone": message.mention_everyone,
        "pings allowed": message.content
        and (policy.everyone or None in (policy.users, policy.roles) or len(policy.users | policy.roles) > 1),
        "over 5 rows": len(message.components) > 5,
        "a custom id twice": len(set(ids)) < len(ids),
        "a custom id over 100 characters": any(len(custom_id) > 100 for custom_id in ids),
        "alt text missing or too long": any(not 0 < len(a["description"] or "") <= 1024 for a in pictures),
        "an upload over 10 MiB": any(a["size"] > 10 * 2**20 for a in message.attachments),
        "two pictures": len(pictures) > 1,
    }
    return [f"{flaw}: {message.content!r}" for flaw, found in checks.items() if found]


def _relative(seconds):
    for unit, size, least in (("days", 86400, 2), ("hours", 3600, 2), ("minutes", 60, 11), ("seconds", 1, 1)):
        if seconds >= size * least:
            return f"in {ceil(round(seconds / size, 1))} {unit}"
    return "now"
