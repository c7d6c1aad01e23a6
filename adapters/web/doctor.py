"""Fetches the page from its public address, and opens its socket, as a player's browser would."""

import asyncio

import aiohttp

from adapters.findings import PATIENCE_SECONDS, Findings, Severity
from adapters.proxy import Connector
from adapters.settings import Settings
from adapters.web.address import page_address


async def check(settings: Settings) -> Findings:
    address = page_address(settings.web.public_url)
    async with aiohttp.ClientSession(
        connector=Connector(), timeout=aiohttp.ClientTimeout(PATIENCE_SECONDS)
    ) as session:
        try:
            async with session.get(f"{address}/") as response:
                status, is_ours = response.status, b"<title>wordparlor</title>" in await response.read()
        except aiohttp.ClientSSLError:
            yield Severity.PROBLEM, f"{address} has no certificate that a browser would trust."
            return
        except aiohttp.ClientConnectorDNSError:
            yield Severity.PROBLEM, f"There is no host called {address}. Check WORDPARLOR_PUBLIC_URL."
            return
        except aiohttp.ClientError, TimeoutError:
            status, is_ours = 503, False
        if status >= 500:
            yield (
                Severity.NOTE,
                f"The page does not answer at {address}. If the bot is running, check that the proxy or "
                "tunnel leads to its port. If not, start it and run this again.",
            )
        elif not is_ours:
            yield (
                Severity.PROBLEM,
                f"Something else answers at {address}. Check WORDPARLOR_PUBLIC_URL, and where it leads.",
            )
        elif await _socket_answers(session, address):
            yield Severity.OK, f"The page and its socket answer at {address}."
        else:
            yield (
                Severity.PROBLEM,
                f"The page is at {address}, but not its socket. Let the proxy pass WebSockets.",
            )


async def _socket_answers(session: aiohttp.ClientSession, address: str) -> bool:
    """It sends a token that is no link, which the bot answers with a refusal."""
    origin = "/".join(address.split("/")[:3])
    try:
        async with (
            asyncio.timeout(PATIENCE_SECONDS),
            session.ws_connect(f"{address}/socket", origin=origin) as socket,
        ):
            await socket.send_str("doctor")
            return (await socket.receive()).type is aiohttp.WSMsgType.TEXT
    except aiohttp.ClientError, TimeoutError:
        return False
