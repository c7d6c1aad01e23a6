import pytest

from bot import art
from tests.rigs.discord_sim import refusal

CARDS = "A blue card, S, and a red card, T."


async def test_the_flip_carries_its_picture_with_alt_text(game):
    assert game.log.last("channel").alt == game.log.last("bob").alt == CARDS
    (picture,) = game.visible("cy")[0].attachments
    assert game.sim.backend.cdn.get(picture["url"]).startswith(b"\x89PNG")


async def test_a_reply_carries_its_picture_in_its_one_call(game):
    await game.play("ann dm: street\nwait 62")
    before = len(game.sim.calls())
    assert (await game.play("bob press: Score sheet")).last("bob").alt
    assert len(game.sim.calls()) == before + 1


async def test_without_attach_files_the_text_goes_alone_at_no_extra_call(lobby):
    lobby.deny("attach_files")
    before = len(lobby.sim.calls("POST /channels/*"))
    log = await lobby.play("ann: /wow go")
    assert "Round 1" in log.channel
    assert (log.last("channel").alt, log.last("bob").alt) == (None, CARDS)
    assert len(lobby.sim.calls("POST /channels/*")) == before + 3


@pytest.mark.parametrize(
    "error",
    [refusal(403, 50013), refusal(413, 40005), refusal(400, 20009), refusal(500), ConnectionResetError()],
)
async def test_a_failed_upload_delays_nothing(lobby, error):
    lobby.sim.fail("*", error, times=float("inf"), uploads_only=True)
    assert "Round 1" in (await lobby.play("ann: /wow go")).channel
    log = await lobby.play("ann dm: street\nwait 62\nbob press: Score sheet")
    assert "ann +1 (total 1): street" in log.channel
    assert "ann" in log.to("bob")
    assert {seen.alt for seen in lobby.log} == {None}


@pytest.mark.parametrize("lands", [False, True])
async def test_a_slow_upload_gives_way_to_the_text_and_costs_no_playing_time(lobby, lands):
    lobby.sim.fail(f"POST /channels/{lobby.channel.id}/messages", lands=lands, uploads_only=True)
    await lobby.play("ann: /wow go\nwait 3")
    assert sum("Round 1" in message.content for message in lobby.visible("cy")) == 1
    assert "ann +1 (total 1): street" in (await lobby.play("wait 59\nann dm: street\nwait 3")).channel


@pytest.mark.parametrize("lands", [False, True])
async def test_a_reply_whose_picture_is_slow_still_comes_in_time(game, lands, caplog):
    await game.play("ann dm: street\nwait 62")
    game.sim.fail("POST /interactions/*", lands=lands, uploads_only=True)
    log = await game.play("bob press: Score sheet\nwait 2.9")
    assert [(seen.to, bool(seen.alt)) for seen in log] == [("bob", lands)]
    assert "lost" not in caplog.text


async def test_a_picture_that_cannot_be_drawn_is_left_out(lobby, monkeypatch):
    monkeypatch.setattr(art, "png", lambda picture: None)
    flip = (await lobby.play("ann: /wow go")).last("channel")
    assert ("Round 1" in flip.text, flip.alt) == (True, None)
