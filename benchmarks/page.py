"""The page: its size, a tap beside chessground's, a Wrummy move beside Wordle's, and 4,000 pages in play."""

import asyncio
import subprocess
from collections import Counter
from pathlib import Path
from statistics import median
from time import perf_counter

import aiohttp

from adapters.web.server import files
from benchmarks import peers
from benchmarks.calls import made
from benchmarks.harness.pages import in_play
from benchmarks.harness.report import SEED, percentile, report
from benchmarks.harness.rigs import S_AND_T, WORDS, opened, seated
from games.wrummy import deal
from tests.rigs.base import Rig
from tests.rigs.discord import DiscordRig
from tests.rigs.page import CHROMIUM, Client, Phone, chromium, on_loopback, pressed_link, terminal_link
from tests.rigs.slack import SlackRig
from tests.rigs.terminal import TerminalRig

GAMES = 10
TAPS = 60
PAGES = 4000
SECONDS = 20
FRAME_MS = 1000 / 60
CHESSGROUND = "@lichess-org/chessground@10.4.1"

# Notes the time from each touch to the frame that shows the board changed. A frame is drawn just after its
# animation callbacks, so the message that one of them posts arrives once it has been.
_STOPWATCH = """([event, board]) => {
    window.times = [];
    let touched;
    addEventListener(event, (touch) => { touched = touch.timeStamp; }, true);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => times.push(performance.now() - data);
    new MutationObserver(() => {
        const since = touched;
        touched = undefined;
        if (since) requestAnimationFrame(() => port2.postMessage(since));
    }).observe(document.querySelector(board), { subtree: true, attributes: true, childList: true });
}"""


async def taps(phone: Phone, event: str, board: str, places: list[tuple[float, float]]) -> list[float]:
    """`event` is the one on which the page acts: a finger's going down, or its coming up."""
    await phone.page.evaluate(_STOPWATCH, [event, board])
    touch = await phone.page.context.new_cdp_session(phone.page)
    for number in range(TAPS):
        x, y = places[number % len(places)]
        for kind, points, pause in (("touchStart", [{"x": x, "y": y}], 0.06), ("touchEnd", [], 0.3)):
            await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            await asyncio.sleep(pause + 0.001 * (number % 17))  # So that taps fall all through a frame.
    times = await phone.page.evaluate("times")
    if len(times) < TAPS * 0.9:
        raise SystemExit(f"Only {len(times)} of {TAPS} taps changed {board}.")
    return times


async def centre(phone: Phone, selector: str) -> tuple[float, float]:
    box = await phone.page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def chessground() -> Path:
    """Installs it beside the other peers, the first time."""
    home = Path(__file__).parents[1] / ".venv" / "chessground"
    package = home / "node_modules" / CHESSGROUND.rpartition("@")[0]
    if not package.exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", home, CHESSGROUND], check=True)
    return package


async def chess_taps(browser: object) -> list[float]:
    """A knight is picked up and moved, there and back."""
    package, phone = chessground(), await Phone.at(browser, "about:blank", reduced_motion="no-preference")
    await phone.page.set_content(
        '<meta name="viewport" content="width=device-width"><body style="margin: 0">'
        '<div id="board" style="width: 384px; height: 384px"></div>'
    )
    for name in ("base", "brown", "cburnett"):
        await phone.page.add_style_tag(path=package / "assets" / f"chessground.{name}.css")
    await phone.page.evaluate(
        """async (source) => {
            const script = new Blob([source], { type: "text/javascript" });
            const { Chessground } = await import(URL.createObjectURL(script));
            Chessground(document.querySelector("#board"));
        }""",
        (package / "dist" / "chessground.min.js").read_text(),
    )
    b1, c3 = (72, 360), (120, 264)
    return await taps(phone, "touchstart", "#board", [b1, c3, c3, b1])


async def show_taps() -> None:
    async with on_loopback(), opened(TerminalRig) as rig, chromium() as browser:
        peer = "chessground", median(await chess_taps(browser))
        await rig.play("ann: /woker start holdem\nann: /woker go\nbob: /wrummy start")
        for name, what, board, tapped in (
            ("ann", "a WOKER card", ".rack", ".tile:not(:has(.wild))"),
            ("bob", "a Wrummy card", ".board", '[data-pile="w"] .end'),
        ):
            phone = await Phone.at(browser, terminal_link(rig, name), reduced_motion="no-preference")
            times = await taps(phone, "pointerup", board, [await centre(phone, tapped)])
            target = {"at_most": round(FRAME_MS, 1)} if median(times) <= FRAME_MS else {"faster": 2}
            note = f"p95 {percentile(times, 95):.1f}"
            report(
                f"a tap on {what} to the next frame, median", median(times), "ms", peer, note=note, **target
            )
            await phone.page.close()


async def wrummy_moves(seed: int) -> list[float]:
    """The typed moves that win a deal, each from its frame to the frame with the saved new view."""
    async with on_loopback(), opened(DiscordRig, seed=seed) as rig, aiohttp.ClientSession() as http:
        await rig.play("ann: /wrummy start")
        page, times = await Client(http, await pressed_link(rig, "ann")).connect(), []
        for line in deal(seed).proof[:-1]:
            version, began = page.view["version"], perf_counter()
            await page.type(line)
            times.append((perf_counter() - began) * 1000)
            if page.view["version"] == version:
                raise SystemExit(f"“{line}” brought no new board.")
            await rig.wait(1)
        return times


async def calls(kind: type[Rig], players: int) -> Counter[str]:
    """In a game of WOW, with everyone on a page."""
    names = [f"player{number}" for number in range(players)]
    async with on_loopback(), opened(kind, S_AND_T) as rig, aiohttp.ClientSession() as http:
        await rig.play(seated("wow", "rounds:3", names))
        pages = [await Client(http, await pressed_link(rig, name)).connect() for name in names]
        before = made(rig)
        for _ in range(3):
            for page in pages:
                await page.catch_up()
                for word in WORDS:
                    await page.type(word)
            await rig.wait(80)
        return made(rig) - before


def main() -> None:
    size = sum(len(file.gzipped) for file in files().values())
    report("the whole page, gzipped", size / 1000, "kB", at_most=40, note=f"{len(files())} files")
    if CHROMIUM:
        asyncio.run(show_taps())
    else:
        print("Taps were not timed, since Chromium is not on the PATH.")
    wordle = "Wordle", median(peers.ask("wordle", {"seed": SEED, "games": GAMES}))
    times = [took for number in range(GAMES) for took in asyncio.run(wrummy_moves(SEED + number))]
    note = f"p95 {percentile(times, 95):.1f}"
    report("a Wrummy move to the saved new view, median", median(times), "ms", wordle, faster=4, note=note)
    for name, kind in (("Discord", DiscordRig), ("Slack", SlackRig)):
        few, many = (asyncio.run(calls(kind, players)) for players in (2, 4))
        more = many - few
        note = f"and {more.pop('GET', 0) / 2:g} look-ups a game, for a ban"
        report(f"{name}: messages for each player on a page", more.total() / 2, "calls", at_most=0, note=note)
    figures, before = asyncio.run(in_play(PAGES, SECONDS))
    what = f"{PAGES:,} pages in play"
    note = f"median {median(figures.verdicts):.1f}, {len(figures.verdicts) / SECONDS:.0f} words a second"
    report(f"{what}: word to verdict, p99", percentile(figures.verdicts, 99), "ms", under=50, note=note)
    report(f"{what}: memory for each", (figures.megabytes - before) * 1000 / PAGES, "kB", under=30)
    report(f"{what}: words never answered", figures.unanswered, "words", under=1)


if __name__ == "__main__":
    main()
