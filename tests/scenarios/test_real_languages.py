"""The real packs' letters through each platform: in DMs, forms, menus, buttons and pictures."""

from unicodedata import normalize

import pytest

from games.wow.cards import Flip
from tests.games.wrummy.tables import game
from tests.scenarios.contests.apart import DAY, attempts, rounds
from tests.scenarios.saved_games import saved
from tests.scenarios.woker_deals import everything, held, stack
from tests.scenarios.wrummy_deals import always_deal, has_won


def always_flip(monkeypatch, first, last):
    for module in ("games.wow.game", "bot.hosts.wow.apart.lists"):
        monkeypatch.setattr(f"{module}.deal", lambda _decks, count, *_: (Flip(first, last),) * count)


async def test_german_wow_reads_every_spelling_and_appeals_by_button(rig, monkeypatch):
    always_flip(monkeypatch, "s", "e")
    await rig.play("ann: /wow start rounds:1 language:de\nbob press: Join\nann: /wow go")
    log = await rig.play(f"ann dm: STRAẞE Straße strasse {normalize('NFD', 'SCHÖNE')} schoene spxäße")
    assert "Appeal spxässe as Späße" in log.buttons("ann")
    await rig.play("ann press: Appeal spxässe as\nbob press: Enter words\nbob form: Stühle\nwait 63")
    await rig.play("bob press: Agree: Späße\nwait 60")
    read = sorted(reading.word for reading in (await saved(rig)).readings)
    assert read == ["schöne", "spässe", "strasse", "stühle"]


async def test_spanish_woker_keeps_enye_apart_in_menus_forms_and_pictures(rig, monkeypatch):
    stack(monkeypatch, "añoñsolte z")
    await rig.play("ann: /woker weekly language:es words:canción árbol jardín música niño")
    log = await rig.play("ann: /woker start hands:1 language:es\nann: /woker go")
    assert "Ñ" in everything(log, "ann") and "canción, árbol" in log.to("ann")
    await rig.play("ann pick: ñ2")
    assert sorted((await held(rig)).cards) == sorted("añosoltez")
    await rig.play(f"ann press: Enter words\nann form: ano {normalize('NFD', 'AÑO')}\nwait 63")
    [hand] = (await saved(rig)).showdown.hands
    assert [word.word for word in hand.play.words] == ["año"]


async def test_a_french_daily_from_its_command_to_its_recap(rig, monkeypatch):
    always_flip(monkeypatch, "c", "s")
    await rig.play("ann: /wow daily language:fr")
    await rounds(rig, "ann", "CŒURS coeurs cafes", 3)
    await rig.play("ann press: Share\nbob press: Play")
    await rounds(rig, "bob", normalize("NFD", "cafés"), 1)
    await rig.play(f"wait {DAY}")
    assert await attempts(rig, "language", "points") == [("ann", "fr", 11), ("bob", "fr", 1)]
    assert "cœurs" in (await rig.play("ann: /wow daily day:yesterday language:fr")).to("ann")


@pytest.mark.parametrize("move", ["ann dm: BAER", "ann press: Hint\nann press: Play the hint"])
async def test_german_wrummy_plays_its_own_letters(rig, monkeypatch, move):
    always_deal(monkeypatch, game("j|ä", "bvvv", waste="r", stock=""))
    assert "Ä" in everything(await rig.play("ann: /wrummy start language:de"), "ann")
    await rig.play(move)
    assert await has_won(rig)


@pytest.mark.parametrize(("cards", "left"), [("ätorsnilu", "torsnilu"), ("äaersnilu", "ärsnilu")])
async def test_ae_exchanges_an_umlaut_unless_it_could_be_two_cards(table, monkeypatch, cards, left):
    stack(monkeypatch, f"{cards} zz")
    await table.play("ann: /woker start language:de\nann: /woker go\nann dm: swap ae")
    assert sorted((await held(table)).cards.replace("z", "")) == sorted(left)
