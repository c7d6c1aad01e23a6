"""Pictures that Slack fetches from the bot's public address."""

from random import Random

import pytest

from adapters.config import SlackSettings
from adapters.slack.credentials import mode_of
from adapters.slack.links import REST_SECONDS, Links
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
    signed, _, packed = link(rig, HAND).rpartition("/")
    other = link(rig, sheet(2, 3)).rpartition("/")[2]
    for forged in (link(rig, HAND, "guess"), f"{signed}/{other}", f"{signed}é/{packed}", f"{signed}/é.png"):
        assert await rig.slack.download(forged) == b""
    assert "Error handling request" not in caplog.text


async def test_a_picture_too_large_for_a_link_has_none(rig):
    assert link(rig, sheet(200, 32)) is None


@pytest.mark.parametrize("address", ["https://wrong.example.com"])
async def test_a_wrong_address_is_reported_and_pictures_are_uploaded(rig, caplog):
    await rig.play("ann: /wow start\nbob press: Join\nann: /wow go")
    assert [bool(seen.alt) for seen in rig.log if "Time is up" in seen.text] == [True] * 3
    await rig.play("ann: /wow stop")
    assert caplog.text.count("Check SLACK_PUBLIC_URL") == 1
    await rig.play(f"wait {REST_SECONDS}\nann: /wrummy start")
    assert caplog.text.count("Check SLACK_PUBLIC_URL") == 2


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"public_url": "http://localhost:3000"}, "SLACK_PUBLIC_URL needs a public https address"),
        ({"public_url": PUBLIC_URL, "app_token": "xapp-1"}, "Unset one"),
    ],
)
def test_an_address_that_cannot_work_is_refused(given, reason):
    with pytest.raises(Refusal, match=reason):
        mode_of(SlackSettings(bot_token="xoxb-1", signing_secret=SIGNING_SECRET, **given))
