"""Players on the page, who reach any worker and do as its script does: repeat a move until it is answered."""

import asyncio
import secrets
from contextlib import asynccontextmanager, suppress
from functools import partial

import aiohttp

from bot.chat.events import Role
from bot.core.links import Ticket
from games import wrummy
from games.words.load import load_lexicon
from tests.chaos.players import table
from tests.chaos.players.room import first, id_of
from tests.chaos.players.wrummy import after
from tests.rigs.base import START

_PATIENCE_SECONDS = 6
_RELOADS = 0.1  # The share of moves after which the page is reloaded, before any answer.


class _Page:
    def __init__(self, room, name, session, token):
        self._room, self._name, self._session, self._token = room, name, session, token
        self._socket, self.view = None, {}

    async def type(self, text):
        """Whether it was taken. A person who is told that it was not saved types it again."""
        move = {
            "key": secrets.token_hex(6),
            "text": text,
            "table": self.view["table"],
            "step": self.view["step"],
        }
        self._room.note(self._name, f"(on the page) {text}")
        while True:
            await self._connect()
            with suppress(aiohttp.ClientError, ConnectionError, TimeoutError):
                await self._socket.send_json(move)
                self._room.weather.traffic.set()
                if self._room.random.random() >= _RELOADS:
                    async with asyncio.timeout(_PATIENCE_SECONDS):
                        while (answer := (await self._receive()).get("answer", {})).get("key") != move["key"]:
                            pass
                    return not answer.get("refused")
            self._room.ledger.counts["page moves sent again"] += 1
            self._room.note(self._name, "(on the page) connects again, with no answer")
            await self.close()

    async def until(self, holds):
        """A page that hears nothing for long connects again, as when its tab comes back to the front."""
        while not (self.view and holds(self.view)):
            if self._socket is None:
                await self._connect()
                continue
            try:
                async with asyncio.timeout(5 * _PATIENCE_SECONDS):
                    await self._receive()
            except aiohttp.ClientError, ConnectionError, TimeoutError:
                await self.close()

    async def close(self):
        socket, self._socket = self._socket, None
        if socket:
            await socket.close()

    async def _connect(self):
        while self._socket is None:
            try:
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    port = self._room.random.choice(self._room.page_ports())
                    self._socket = await self._session.ws_connect(f"http://127.0.0.1:{port}/socket")
                    await self._socket.send_str(self._token)
                    await self._receive()
            except aiohttp.ClientError, ConnectionError, TimeoutError, IndexError:
                await self.close()
                await asyncio.sleep(1)

    async def _receive(self):
        message = await self._socket.receive()
        if message.type is not aiohttp.WSMsgType.TEXT:
            raise ConnectionError
        frame = message.json()
        assert "ended" not in frame, frame
        view = frame.get("view", self.view)
        if view["version"] < self.view.get("version", 0):
            self._room.breach("out of order", f"{self._name}'s page went back to an older view")
        self.view = view
        return frame


@asynccontextmanager
async def _page_of(room, name, shown):
    """With the link that chat would give for the table of this screen."""
    saved = shown.table
    channel = None if saved.solo else saved.channel
    ticket = Ticket(
        id_of(shown, name), name, Role.MEMBER, saved.server, channel, saved.game, START, table=saved.id
    )
    async with aiohttp.ClientSession() as session:
        page = _Page(room, name, session, room.links.session(ticket))
        await page.until(bool)
        yield page


async def wrummy_game(room):
    """A walkthrough is typed to its win, and each board is the one that the rules give."""
    (name,) = room.names
    await room.insist(partial(room.command, name, "wrummy start"), lambda: room.seen_by(name))
    dealt = await room.until(lambda: first(room.private[name], lambda s: s.state.game or s.table.over))
    if dealt.table.over:
        return False
    game = dealt.state.game
    async with _page_of(room, name, dealt) as page:
        for number, line in enumerate(dealt.state.game.proof, 1):
            game, before = after(game, line), page.view["step"]
            await room.linger()
            while not await page.type(line) and page.view["step"] == before:
                await room.think()
            room.ledger.counts["page moves"] += 1
            room.compare(f"the steps that move {number} took", page.view["step"] - before, 1)
            room.compare(
                f"the cards cleared by move {number}",
                page.view["game"].get("cleared", 0),
                wrummy.view(game).cleared,
            )
    await table.check_leaderboard(room, "wrummy", name, wrummy.view(game).cleared)
    return True


async def wow_game(room):
    """Each word that a page was told is saved is in its round's list once."""
    if not await table.gather(room, "wow", rounds=3):
        return False
    began, confirmed = room.seen_by(room.names[0])[-1], {}

    async def play(name):
        async with _page_of(room, name, began) as page:
            while True:
                await page.until(lambda view: view.get("game", {}).get("may_write"))
                step = page.view["step"]
                words = confirmed[name, page.view["game"]["heading"].split()[1]] = []
                for word in room.random.sample(load_lexicon().familiar(), 6):
                    await asyncio.sleep(room.random.uniform(2, 12))
                    if page.view["step"] == step and await page.type(word):
                        words.append(word)
                await page.until(lambda view, step=step: view["step"] != step)

    await table.play_out(room, play)
    for shown in {s.state.number: s for s in room.channel if s.state and s.state.revealed}.values():
        for name in room.names:
            words = confirmed.get((name, str(shown.state.number)), [])
            written = shown.state.lists.get(id_of(shown, name))
            room.ledger.counts["page moves"] += len(words)
            for word in words:
                room.compare(f"{name}'s {word}", written.typed.count(word) if written else 0, 1)
    return True
