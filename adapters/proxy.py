"""Sends the bot's calls and sockets through the proxy that the environment names.

aiohttp's own `trust_env` would not do: it leaves `wss` sockets out, reads ~/.netrc, and takes two trips to a
thread for each call. discord.py does not read the environment, and Slack's SDK ignores NO_PROXY.
"""

from contextlib import suppress
from typing import Any
from urllib.request import getproxies_environment, proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
from aiohttp.connector import Connection
from yarl import URL

from games.common import Refusal


def proxy_address() -> URL | None:
    """From HTTPS_PROXY, or else HTTP_PROXY. It may hold a password, so no message repeats it."""
    named = getproxies_environment()
    if not (typed := (named.get("https", "").strip() or named.get("http", "")).strip(" \"'")):
        return None
    with suppress(ValueError):
        address = URL(typed if "://" in typed else f"http://{typed}")
        if address.scheme in ("http", "https") and address.host and address.path == "/":
            return address
    raise Refusal(
        "HTTPS_PROXY must name an HTTP proxy, as http://proxy.example.com:3128 does. SOCKS does not work. "
        "In a password, write @ as %40, / as %2F, ? as %3F and # as %23."
    )


class Connector(aiohttp.TCPConnector):
    """Chooses the way for each request, whatever proxy a library has asked for."""

    def __init__(self) -> None:
        self._through = proxy_address()
        # Python reads .example.com, but not the equally common *.example.com.
        self._exempt = {"no": getproxies_environment().get("no", "").replace("*.", ".")}
        super().__init__(limit=0)  # So that calls which hang cannot hold up the others.

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **options: Any) -> Connection:  # noqa: ANN401
        # The platforms use TLS for everything, so an address without it is on this machine.
        proxied = self._through and req.is_ssl()
        if proxied and proxy_bypass_environment(f"{req.url.host}:{req.url.port}", self._exempt):
            proxied = False
        req.update_proxy(self._through if proxied else None, None, None)
        return await super().connect(req, *args, **options)
