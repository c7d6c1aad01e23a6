"""The public address of the page."""

import re

from games.common import Refusal

_ADDRESS = re.compile(
    r"(https?)://([a-z0-9][a-z0-9.-]*)(:[0-9]{1,5})?(/[\w./~%-]*)?", re.ASCII | re.IGNORECASE
)


def page_address(typed: str) -> str:
    """The address as a browser would write it, with no last slash. Plain HTTP is only for this machine."""
    typed = typed.strip().rstrip("/")
    parts = _ADDRESS.fullmatch(typed if "://" in typed else f"https://{typed}")
    scheme, host = (parts[1].lower(), parts[2].lower()) if parts else ("", "")
    if not parts or not (host in ("localhost", "127.0.0.1") or (scheme == "https" and "." in host)):
        raise Refusal("WORDPARLOR_PUBLIC_URL must be an https address, such as https://parlor.example.com.")
    port = "" if (scheme, parts[3]) == ("https", ":443") else parts[3] or ""
    return f"{scheme}://{host}{port}{parts[4] or ''}"
