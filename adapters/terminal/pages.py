"""`wordparlor play --web`: the terminal's table, played on pages."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from ipaddress import ip_address

import ifaddr

from adapters.for_platforms import (
    SITE,
    Clock,
    Post,
    Refusal,
    Role,
    Settings,
    Site,
    Ticket,
    WebSettings,
    open_parlor,
    tidy_person,
    web_server,
)
from adapters.terminal.room import CHANNEL, SERVER, Room

LOOPBACK = "127.0.0.1"


class _RoomOfPages(Room):
    """There is no chat to read, so the pages get the posts that are about no table, such as an invitation."""

    def __init__(self, clock: Clock, site: Site) -> None:
        super().__init__(clock, lambda _shown: None)
        self._site = site

    async def send(self, post: Post, nonce: str, parent: str | None) -> str:
        if post.table is None and (pages := self._site.served.get(self.capabilities.name)):
            pages.tell(post)
        return await super().send(post, nonce, parent)


@asynccontextmanager
async def open_pages(
    settings: Settings, clock: Clock, new_seed: Callable[[], int], names: Sequence[str], host: str = LOOPBACK
) -> AsyncIterator[dict[str, str]]:
    """Gives each name's link. The first name is a moderator, as at the terminal."""
    site = Site("", {Room.capabilities.name: secrets.token_hex(32)}, host, settings.web.port)
    room = _RoomOfPages(clock, site)
    async with AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(web_server.serving(site))
        except Refusal:
            if site.port != WebSettings().port:
                raise
            site.port = 0  # The usual port is taken. Any other will do, since the links are printed.
            await stack.enter_async_context(web_server.serving(site))
        site.address = f"http://{host}:{site.port}"
        stack.enter_context(SITE.set(site))
        opening = open_parlor(settings, room, clock, new_seed, warms_up=True)
        room.parlor = parlor = await stack.enter_async_context(opening)
        await parlor.start()
        await parlor.connected()
        links, urls = parlor.services.links, dict[str, str]()
        assert links
        for person in dict.fromkeys(map(room.person, names)):
            name, role = (
                tidy_person(person, parlor.services.lexicon).name,
                Role.MEMBER if urls else Role.MODERATOR,
            )
            urls[name] = links.url(Ticket(person.id, name, role, SERVER, CHANNEL, None, clock.now()))
        yield urls


async def run_pages(
    settings: Settings,
    clock: Clock,
    new_seed: Callable[[], int],
    names: Sequence[str],
    announce: Callable[[dict[str, str]], None],
    *,
    lan: bool,
) -> None:
    async with open_pages(settings, clock, new_seed, names, home_address() if lan else LOOPBACK) as urls:
        announce(urls)
        await asyncio.Event().wait()


def home_address() -> str:
    """This machine's address on a private network. A home's usually starts 192.168, and a container's 172."""
    found = (
        ip_address(str(each.ip)) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4
    )
    private = [str(ip) for ip in found if ip.is_private and not (ip.is_loopback or ip.is_link_local)]
    if not private:
        raise Refusal("This machine is on no home network. Join one, or use --web in place of --lan.")
    return min(private, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
