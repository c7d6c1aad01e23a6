"""Keeps tokens and passwords out of the log, and out of what the doctor says."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from adapters.platform_list import PLATFORMS
from adapters.settings import Settings

_HIDDEN = "[hidden]"
_SHORT_SECRET = 8
_LOGIN_IN_URL = r"(?<=://)[^\s/]+(?=@)"
_PAGE_TOKEN = r"(?<=/#)\w+\.[\w-]{40,}"
_PASSWORDS = re.compile(r"://[^:/@]*:([^/]+)@|[?&](?:ssl)?password=([^&]+)")


def scrubber(settings: Settings) -> Callable[[str], str]:
    """Hides the secrets that the settings hold, and anything that is shaped like one."""
    passwords = [inline or named for inline, named in _PASSWORDS.findall(settings.database.url)]
    secrets, shapes = {*passwords, *map(unquote, passwords)}, [_LOGIN_IN_URL, _PAGE_TOKEN]
    secrets.add(settings.backup.passphrase)
    for platform in PLATFORMS:
        secrets.update(platform.secrets(settings.section(platform.settings)))
        shapes += platform.secret_shapes
    known = [
        re.escape(secret) if len(secret) > _SHORT_SECRET else rf"(?<!\w){re.escape(secret)}(?!\w)"
        for secret in sorted(filter(None, secrets), key=len, reverse=True)
    ]
    pattern = re.compile("|".join((*shapes, *known)))
    return lambda text: pattern.sub(_HIDDEN, text)
