"""Whole games in Chromium, at a phone's size and by touch. Axe looks at each kind of screen on the way."""

from unicodedata import normalize

from tests.games.wrummy.tables import game
from tests.rigs.page import pressed_link, terminal_link
from tests.scenarios.test_real_languages import always_flip
from tests.scenarios.woker_deals import stack
from tests.scenarios.wrummy_deals import always_deal, has_won, played

MARKUP = "<img src=x>"


async def test_wow_with_a_discord_player(open_phone, open_rig):
    rig = await open_rig("discord")
    await rig.play(f"{MARKUP}: /wow start rounds:2")
    ann = await open_phone(await pressed_link(rig, "ann"))
    await ann.tap("Join")
    await ann.sees(MARKUP)
    assert "#" not in ann.page.url
    assert await ann.violations() == []
    await rig.play(f"{MARKUP} press: Go\n{MARKUP} dm: street start sweet")

    await ann.sees("3 words")
    for word in ("start", "Statement", "snorglet"):
        await ann.type(word)
    await ann.page.reload()
    await ann.tap("Appeal snorglet")
    assert await ann.texts(".chip.good") == ["statement2", "start"]
    assert await ann.violations() == []
    await ann.tap("Done")
    await rig.play(f"{MARKUP} press: Done\nwait 2\n{MARKUP} press: Agree")
    await ann.sees("It counts")
    assert await ann.texts(".reader.you .chip.good") == ["statement2", "start", "snorglet"]
    assert await ann.violations() == []

    await rig.wait(15)
    await ann.sees("Round 2")
    await ann.type("sport")
    log = await rig.play(f"{MARKUP} dm: sweet\nwait 80")
    await ann.sees("ann wins")
    assert "ann wins" in log.channel
    assert not log.to("ann")
    assert await ann.violations() == []
    await ann.tap("Rematch")
    await ann.sees("you · host")


async def test_woker_betting_with_a_slack_player(open_phone, open_rig, monkeypatch):
    stack(monkeypatch, "planetsq? catdogzvi x")
    rig = await open_rig("slack")
    await rig.play("ann: /woker start betting hands:1\nbob press: Join")
    ann = await open_phone(await pressed_link(rig, "ann"), color_scheme="dark")
    await ann.tap("Go")
    await rig.play("wait 0\nbob dm: bet 10")
    await ann.sees("10 to call")
    assert await ann.texts("main .buttons button") == ["Call 10", "All in", "Fold"]
    assert await ann.violations() == []
    await ann.page.get_by_role("slider").fill("30")
    await ann.tap("Raise to 30")
    await rig.play("wait 0\nbob dm: call")

    await ann.sees("to exchange")
    await ann.tap("Q,", "Exchange 1 card")
    await rig.play("bob dm: keep\nbob dm: check")
    await ann.tap("Check")
    await ann.sees("No words yet")
    await ann.drag(ann.button("X,"), ann.button("P,"))
    await ann.page.wait_for_selector('.tile:first-child [data-face="X"]')
    await ann.tap("Shuffle", *(f"{letter}," for letter in "PLANETS"), "Play +11", "wild", "O", "X,")
    assert await ann.violations() == []
    await ann.tap("Play", "Done")
    await rig.play("bob dm: cat dog !done\nwait 2")
    await ann.sees("won the pot of 70")
    assert await ann.texts(".showdown .gained") == ["22", "9"]
    assert await ann.violations() == []
    await rig.wait(15)
    await ann.sees("ann wins")


async def test_wrummy_by_tap_drag_and_typing_through_a_restart(open_phone, table, monkeypatch):
    always_deal(monkeypatch, game("j|a o|n e|o", "cdvv", waste="gt", stock="e"))
    ann = await open_phone(terminal_link(table, "ann"), reduced_motion="no-preference")
    await ann.tap("Start Wrummy", "foundation F1", "column 1", "waste")
    assert await ann.faces(".tray") == "CAT"
    await ann.page.emulate_media(reduced_motion="reduce")
    assert await ann.violations() == []
    assert await ann.texts("#toast") == [""]  # No tap has counted twice.
    await ann.tap("Play", "Undo")
    await ann.type("cat")

    await table.stop()
    await ann.touch(ann.button("Draw."))
    await ann.page.reload()
    await table.start()
    await ann.answered()
    assert (await played(table)).history[1:] == ("!draw",)
    await ann.drag(ann.button("waste"), ann.button("column 2"))
    await ann.page.wait_for_selector(".tray .card:nth-child(2)")
    await ann.tap("Play", "Pick up all of column 2", "column 3")
    await ann.sees("ONE")
    assert await ann.violations() == []
    await ann.tap("waste", "foundation F2")
    await ann.hears("No word starts with DG")
    await ann.tap("column 2", "waste", "Play")
    await ann.sees("You won")
    assert await has_won(table)


async def test_a_game_by_keyboard_alone_on_the_smallest_screen(open_phone, table):
    ann = await open_phone(
        terminal_link(table, "ann"), viewport={"width": 320, "height": 260}, is_mobile=False
    )
    await ann.sees("Hello")
    assert await ann.violations() == []
    await ann.tab_to("Daily WOW")
    await ann.tab_to("Start round")
    await ann.page.keyboard.type("start\nstrt\n")
    await ann.answered()
    await ann.hears("start with S and end with T")
    await ann.hears("start +1")
    for needed in (".flip", ".clock", ".word-box", ".verdict"):  # Above a phone's keyboard.
        box = await ann.page.locator(needed).bounding_box()
        assert box["x"] + box["width"] <= 320
        assert 0 <= box["y"] <= 260 - box["height"]
    await ann.tab_to("Done")
    await ann.sees("Round 2 of 3 is next")
    await ann.tab_to("More games")
    assert await ann.violations() == []


async def test_the_reveal_is_read_out_in_turn_and_a_mouse_moves_cards(open_phone, table, monkeypatch):
    await table.play("ann: /wow start rounds:2 first:@ann\nbob press: Join\nann: /wow go")
    desktop = {"is_mobile": False, "has_touch": False, "reduced_motion": "no-preference"}
    ann = await open_phone(terminal_link(table, "ann"), **desktop)
    await ann.sees("Round 1")
    await ann.page.clock.install(time=0)
    await ann.page.clock.pause_at(3600)
    await ann.type("start sport")
    await table.play("bob dm: start sweet\nwait 62")
    await ann.sees("Next round")
    for read in ([], ["start"], ["start", "sweet"], ["sport", "start", "sweet"]):
        assert sorted(await ann.texts(".chip.good:not(.unread)")) == read
        await ann.page.clock.run_for(550)
    await ann.page.clock.resume()
    await ann.page.emulate_media(reduced_motion="reduce")

    stack(monkeypatch, "planetsox")
    await table.play("ann: /wow stop\nbob dm: yes\nann: /woker start\nann: /woker go")
    await ann.sees("to exchange")
    await ann.button("X,").drag_to(ann.button("P,"))
    await ann.button("O,").click()
    await ann.button("O,").press("Shift+ArrowLeft")
    assert (await ann.faces(".tile"), await ann.faces(".marked")) == ("XPLANETOS", "O")


async def test_a_missing_or_altered_link_says_how_to_get_another(open_phone, site, table):
    phone = await open_phone(site.address)
    await phone.sees("needs your personal link")
    await phone.page.goto(terminal_link(table, "ann")[:-2])
    await phone.sees("has expired")
    await phone.sees("/parlor web")
    assert await phone.violations() == []


async def test_spanish_and_german_are_typed_tapped_and_shown_with_their_accents(
    open_phone, table, monkeypatch
):
    stack(monkeypatch, "cañonesi? x")
    await table.play("ann: /woker start hands:1 language:es\nann: /woker go")
    ann = await open_phone(terminal_link(table, "ann"), viewport={"width": 320, "height": 568})
    await ann.tap("Keep all")
    await ann.page.get_by_role("textbox").fill(normalize("NFD", "Cañón"))
    assert await ann.faces(".used") == "CAÑON"
    await ann.tap("Play")
    await ann.sees("cañón")
    await ann.tap("N,", "I,", "wild", "Ñ", "A,")
    assert await ann.page.get_by_role("textbox").input_value() == "niña"
    assert await ann.violations() == []

    stack(monkeypatch, "straessön x")
    await table.play("ann: /woker leave\nann: /woker start hands:1 language:de\nann: /woker go")
    await ann.tap("Keep all")
    for typed, used in (("Straße", "STRAESS"), ("stoesst", "STSSÖ"), ("ÖSE", "SEÖ")):
        await ann.page.get_by_role("textbox").fill(typed)
        assert await ann.faces(".used") == used
    await ann.type("strasse")
    await ann.sees("Straße")

    always_flip(monkeypatch, "s", "e")
    await table.play("ann: /woker leave\nann: /wow start rounds:1 language:de\nann: /wow go")
    await ann.sees("German words")
    await ann.type("strasse SCHÖNE stuehle")
    assert await ann.texts(".chip.good") == ["Stühle", "schöne", "Straße"]


async def test_wrummy_by_keyboard_never_loses_the_focus(open_phone, table, monkeypatch):
    always_deal(monkeypatch, game("j|a o|n e|o", "cdvv", waste="gt", stock="e"))
    ann = await open_phone(terminal_link(table, "ann"), is_mobile=False, has_touch=False)
    await ann.tab_to("Start Wrummy")
    await ann.page.wait_for_selector("input:focus")
    for key in ("Tab", "Tab", "Enter"):  # To the first foundation, which begins a word.
        await ann.page.keyboard.press(key)
    await ann.answered()
    await ann.button("Take back").press("Enter")
    await ann.page.wait_for_selector("input:focus")
    await ann.page.keyboard.type("cat\n")
    await ann.sees("1 word")
