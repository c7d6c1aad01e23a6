"""Lists that come as a forward or a file, and DMs that cannot be read."""

import asyncio

import pytest

from adapters import files

BOTH = "ann +2 (total 2): street, sport"


@pytest.fixture
def heard(game):
    """The messages that the core is given."""
    messages, take = [], game.parlor.message
    game.parlor.message = lambda message: (messages.append(message), take(message))[1]
    return messages


@pytest.fixture
def slow_download(game):
    """Downloads wait until this event is set."""
    arrived, download = asyncio.Event(), game.bot.http.get_from_cdn

    async def slowly(url):
        await game.sim.hang(arrived)
        return await download(url)

    game.bot.http.get_from_cdn = slowly
    return arrived


@pytest.mark.parametrize("files", [{}, {"list.txt": b"street"}])
async def test_a_forward_is_read(game, files):
    await game.forward("ann", "sport" if files else "street sport", files)
    assert BOTH in (await game.play("wait 62")).channel


async def test_a_forward_sent_while_the_bot_was_down_is_read(game):
    await game.stop()
    await game.forward("ann", "street sport")
    await game.start()
    assert BOTH in (await game.play("wait 62")).channel


async def test_text_files_are_read_with_what_was_typed(game):
    await game.dm_files("ann", {"Words.TXT": "street\r\n".encode("utf-16"), "more.csv": b"sport,"}, "!done")
    assert BOTH in (await game.play("bob press: Done\nwait 3")).channel


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_decoded_as_its_editor_saved_it(encoding):
    assert files.decoded("café “x”".encode(encoding), "list.txt") == "café “x”"


@pytest.mark.parametrize(
    ("filename", "details", "why"),
    [
        ("voice-message.ogg", {"duration_secs": 2.5, "waveform": "AAAA"}, "voice"),
        ("photo.jpg", {}, "file"),
        ("list.rtf", {"content_type": "text/rtf"}, "file"),
        ("list.txt", {"size": files.LARGEST_BYTES + 1}, "too large"),
        ("list.txt", {"url": "https://cdn.invalid/expired"}, "unavailable"),
    ],
)
async def test_what_cannot_be_read_is_reported_and_the_rest_counts(game, heard, filename, details, why):
    await game.dm_files("ann", {filename: b"sport"}, "street", **details)
    assert [(message.text, message.unreadable) for message in heard] == [("street", why)]


async def test_a_text_file_that_holds_no_text_is_reported(game, heard):
    await game.dm_files("ann", {"list.txt": b"\x81\x8d\x90"}, "street")
    assert [(message.text, message.unreadable) for message in heard] == [("street", "file")]


async def test_a_voice_note_is_answered_with_the_reason(game):
    await game.dm_files("ann", {"voice-message.ogg": b"OggS"}, duration_secs=2.5, waveform="AAAA")
    await game.wait(0)
    assert "voice" in game.log.last("ann").text


async def test_the_limit_is_for_all_of_a_messages_files(game, heard):
    await game.dm_files("ann", {"a.txt": b"street", "b.txt": b"sport"}, size=files.LARGEST_BYTES)
    assert [(message.text, message.unreadable) for message in heard] == [("street", "too large")]


@pytest.mark.parametrize("done", ["ann dm: !done", "ann press: Done"])
async def test_nothing_overtakes_a_file_that_is_downloading(game, slow_download, done):
    await game.dm_files("ann", {"list.txt": b"street sport"})
    await game.play(f"bob press: Done\n{done}\nwait 3")
    slow_download.set()
    assert BOTH in (await game.play("wait 3")).channel


async def test_a_deadline_waits_for_a_file_that_was_sent_in_time(game, slow_download):
    await game.play("wait 59.9")
    await game.dm_files("ann", {"list.txt": b"street sport"})
    await game.play("wait 3")
    slow_download.set()
    assert BOTH in (await game.play("wait 1")).channel


async def test_a_download_that_hangs_holds_up_its_sender_for_seconds_only(game, heard, slow_download):
    await game.dm_files("ann", {"list.txt": b"street"})
    await game.play("ann dm: sport\nbob dm: start\nwait 4")
    assert [message.unreadable or message.text for message in heard] == ["start", "unavailable", "sport"]
