from itertools import product

from msgspec.structs import replace

from tests.rigs.storage import dump

WORDS = ["zq" + "".join(letters) for letters in product("bdhlm", repeat=3)]


async def test_pages_are_built_from_the_data_and_nothing_is_stored(table, monkeypatch):
    monkeypatch.setattr(table.room, "capabilities", replace(table.room.capabilities, max_length=600))
    await table.play(f"ann: /parlor settings allow {' '.join(WORDS)}")
    stored = (await dump(table.parlor)).get("shelf")
    log = await table.play("ann: /parlor word-lists")
    while "More" in log.last("ann").buttons:
        log += await table.play("ann press: More")
    assert len(log) > 1
    assert all(word in log.to("ann") for word in WORDS)
    assert (await table.play("ann press: Back")).last("ann").text == log[-2].text
    assert (await dump(table.parlor)).get("shelf") == stored
