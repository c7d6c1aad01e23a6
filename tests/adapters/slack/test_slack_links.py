"""Pictures that Slack fetches from the bot's public address."""

import zlib
from base64 import urlsafe_b64decode
from random import Random

import pytest

from adapters.slack.pictures import LINKS_OFF_SECONDS, NAMED_SECONDS, Links
from adapters.slack.settings import SlackSettings, mode_of
from bot import art
from bot.chat.picture import Card, Cards, Pile, Podium, Sheet
from games.common import Refusal
from tests.rigs import slack_blocks
from tests.rigs.slack_events import PUBLIC_URL, SIGNING_SECRET
from tests.scenarios.woker_deals import TWO

HAND = Cards("Q and a joker", (Pile("Zoë / 100% <&>", (Card("Q"), Card("?", "wild", "4"))),))


@pytest.fixture
def address():
    return PUBLIC_URL


@pytest.fixture
async def rig(settings, open_rig, address):
    settings.slack.signing_secret, settings.slack.public_url = SIGNING_SECRET, address
    return await open_rig("slack")


def link(rig, picture, secret=SIGNING_SECRET):
    """As another worker would make it."""
    return Links(PUBLIC_URL, secret, rig.clock).to(picture)


def sheet(players, length):
    random = Random(1)
    names = ("".join(random.choices("abcdefghijklmnop", k=length)) for _ in range(players))
    return Sheet("Scores", tuple((name, *(str(random.randrange(40)) for _ in range(11))) for name in names))


async def test_every_picture_comes_with_its_message_and_takes_no_call(rig):
    await rig.play(TWO.format("holdem") + "\nann dm: to\nwait 62")
    log = await rig.play("wait 12\nann press: My cards\nbob press: Score sheet")
    assert [(seen.to, bool(seen.alt)) for seen in log[-2:]] == [("ann", True), ("bob", True)]
    assert all(seen.alt for seen in log)
    assert not [call for call in rig.slack.calls if "upload" in call.lower()]


async def test_a_board_replaced_by_a_press_has_its_picture(rig):
    await rig.play("ann: /wrummy start")
    assert (await rig.play("ann press: Draw")).last("ann").alt


async def test_the_link_to_a_hand_goes_only_to_its_player(rig):
    await rig.play(TWO.format("draw"))
    images = [(shown.viewer, slack_blocks.image(shown.blocks)) for shown in rig.team.shown]
    links = {image["image_url"]: viewer.name for viewer, image in images if image}
    assert sorted(links.values()) == ["ann", "bob"]


@pytest.mark.parametrize("picture", [HAND, sheet(21, 32), Podium("Podium", ((1, "ann", "9 points"),))])
async def test_any_worker_draws_a_link(rig, picture):
    assert await rig.slack.download(link(rig, picture)) == art.png(picture)


async def test_only_a_link_that_the_bot_made_is_drawn(rig, caplog):
    real = link(rig, HAND)
    altered = real[:-20] + ("A" if real[-20] != "A" else "B") + real[-19:]
    for forged in (
        link(rig, HAND, "guess"),
        altered,
        f"{PUBLIC_URL}/slack/pictures/é.png",
        f"{real[:50]}.png",
    ):
        assert await rig.slack.download(forged) == b""
    assert "Error handling request" not in caplog.text


def named(name):
    return [
        Podium("", ((1, name, "9 points"),)),
        Sheet("", (("", "1"), (name, "9"))),
        Cards("", (Pile(name, (Card("Q"),)),)),
    ]


@pytest.mark.parametrize("script", ["ann: /parlor forget\nann press: Erase", f"wait {NAMED_SECONDS + 1}"])
async def test_a_link_loses_its_names_after_an_erasure_and_with_age(rig, script):
    links = [link(rig, picture) for picture in named("ann")]
    await rig.play(f"{script}\nwait 1")
    assert [await rig.slack.download(each) for each in links] == [*map(art.png, named(""))]
    assert await rig.slack.download(link(rig, named("bob")[0])) == art.png(named("bob")[0])


async def test_the_names_cannot_be_read_from_the_link_itself(rig):
    sealed = urlsafe_b64decode(link(rig, HAND).rpartition("/")[2].removesuffix(".png"))
    for start in range(len(sealed) - 8):
        with pytest.raises(zlib.error):
            zlib.decompress(sealed[start:])


async def test_a_picture_too_large_for_a_link_has_none(rig):
    assert link(rig, sheet(200, 32)) is None


@pytest.mark.parametrize("address", ["https://wrong.example.com"])
async def test_a_wrong_address_is_reported_and_the_text_goes_alone(rig, caplog):
    await rig.play("ann: /wow start\nbob press: Join\nann: /wow go")
    assert [bool(seen.alt) for seen in rig.log if "Time is up" in seen.text] == [False] * 3
    await rig.play("ann: /wow stop")
    assert caplog.text.count("Check that address") == 1
    await rig.play(f"wait {LINKS_OFF_SECONDS}\nann: /wrummy start")
    assert caplog.text.count("Check that address") == 2


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"public_url": "http://localhost:3000"}, "SLACK_PUBLIC_URL needs a public https address"),
        ({"public_url": PUBLIC_URL, "app_token": "xapp-1"}, "Use WORDPARLOR_PUBLIC_URL"),
    ],
)
def test_an_address_that_cannot_work_is_refused(given, reason):
    with pytest.raises(Refusal, match=reason):
        mode_of(SlackSettings(bot_token="xoxb-1", signing_secret=SIGNING_SECRET, **given))
