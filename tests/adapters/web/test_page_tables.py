"""A page beside chat: the same seat, and no DM while the page is open."""

from tests.rigs.page import pressed_link, terminal_link

WOW = "ann: /wow start rounds:3\nbob press: Join\nann: /wow go"


def words(client):
    return sorted(entry[0] for entry in client.game.get("entries", ()))


async def test_with_no_address_chat_offers_no_page(table):
    log = await table.play("ann: /wow start\nann: /wow daily\nbob: /wrummy start")
    assert not [label for seen in log for label in seen.buttons if "browser" in label]
    assert not table.parlor.services.groups["parlor"].has("web")


async def test_one_list_is_written_by_dm_and_on_two_pages(connect, rig):
    await rig.play(f"{WOW}\nann dm: start")
    url = await pressed_link(rig, "ann")
    phone, laptop = await connect(url), await connect(url)
    await phone.type("street")
    await rig.play("ann dm: sport")
    await laptop.type("sweet")
    await phone.catch_up()
    assert words(phone) == words(laptop) == ["sport", "start", "street", "sweet"]
    await rig.restart()
    assert words(await phone.connect()) == ["sport", "start", "street", "sweet"]


async def test_the_longest_name_fits_discords_link(site, open_rig):
    site.address = "https://a-rather-long-name-for-an-app-0123456789ab.herokuapp.com"
    rig, name = await open_rig("discord"), "𝓦" * 32
    await rig.play(f"{name}: /woker duel")
    assert len(await pressed_link(rig, name)) <= 512


async def test_dms_stop_while_the_page_is_open_and_come_back_when_it_closes(connect, rig):
    await rig.play(WOW)
    ann = await connect(await pressed_link(rig, "ann"))
    before = len(rig.log)
    await ann.type("start")
    await rig.wait(0)
    assert rig.log[before:] == []
    log = await rig.play("bob dm: street\nwait 80")
    assert (bool(log.to("ann")), bool(log.to("bob"))) == (False, True)
    await ann.type("start")
    await ann.socket.close()
    await ann.gone_from(rig)
    assert "Round 3" in (await rig.play("bob dm: street\nwait 80")).to("ann")


async def test_a_page_follows_a_rematch_and_a_reload_shows_the_podium(connect, table):
    await table.play("ann: /wow start rounds:1\nbob press: Join\nann: /wow go")
    bob = await connect(url := await pressed_link(table, "bob"))
    await bob.type("start")
    await table.wait(80)
    await bob.until(lambda: bob.view["stage"] == "over")
    podium = bob.view["screen"]["picture"]
    assert (await bob.connect()).view["screen"]["picture"] == podium
    await table.play("ann press: Rematch")
    await bob.press("Join")
    assert [player["name"] for player in bob.view["players"]] == ["ann", "bob"]
    await table.play("ann: /wow go\nwait 80\nann press: Rematch")
    await bob.catch_up()
    assert bob.view["stage"] == "lobby"
    assert (await connect(url)).view["table"] == bob.view["table"]


async def test_a_page_goes_to_the_table_at_which_its_own_button_seats_it(connect, table):
    await table.play("ann: /wow start rounds:1\nbob press: Join\nann: /wow go")
    bob = await connect(await pressed_link(table, "bob"))
    await table.play("wait 80\nann: /wow start")
    await bob.press("Score sheet")
    assert bob.view["stage"] == "over"
    await bob.press("Rematch")
    assert [player["name"] for player in (await bob.connect()).view["players"]] == ["ann", "bob"]


async def test_every_watcher_of_a_full_table_gets_the_last_count(connect, table):
    await table.play(WOW)
    watchers = [await connect(terminal_link(table, f"watcher{number}")) for number in range(9)]
    await table.play("ann dm: start\nann dm: street\nann dm: sport")
    for each in watchers:
        await each.until(lambda each=each: sum(seat["words"] for seat in each.game["seats"]) == 3)


async def test_a_private_result_stays_while_others_open_a_table(connect, table):
    ann = await connect(terminal_link(table, "ann"))
    for label in ("Daily WOW", "Start round", "Done"):
        await ann.press(label)
    await table.play("bob: /wow start")
    assert (await ann.connect()).view["title"] == "Daily WOW"


async def test_a_wrummy_board_goes_on_after_a_timed_game(connect, table):
    await table.play("ann: /wrummy start")
    ann = await connect(await pressed_link(table, "ann"))
    stock = ann.game["stock"]
    await table.play("ann: /wow start")
    assert (await ann.type("!draw"))["refused"]
    await table.play("ann: /wow leave")
    await ann.type("!draw")
    assert ann.game["stock"] == stock - 3


async def test_a_contest_round_that_an_outage_broke_waits_for_resume(connect, table):
    ann = await connect(terminal_link(table, "ann"))
    for label in ("Daily WOW", "Start round"):
        await ann.press(label)
    await ann.type("start")
    await table.restart("wait 300")
    assert "clock" not in (await ann.connect()).view
    await ann.press("Resume")
    assert (ann.view["clock"]["ends"] - table.clock.now(), words(ann)) == (60, ["start"])


async def test_every_button_of_the_list_of_games_works(connect, table):
    offered = (await connect(terminal_link(table, "ann"))).frames[0]["games"]
    for number, (game, button) in enumerate(
        (g, b) for g, each in enumerate(offered) for b in range(len(each["buttons"]))
    ):
        client = await connect(terminal_link(table, f"player{number}"))
        answer = await client.move(action=client.frames[0]["games"][game]["buttons"][button]["action"])
        assert not answer.get("refused"), answer
        assert "screen" in answer or client.view["stage"] != "games"
        if client.view["stage"] == "lobby":
            await client.press("Leave")


async def test_the_weekly_challenge_and_practice_are_played_to_their_ends(connect, table):
    ann = await connect(terminal_link(table, "ann"))
    before = len(table.log)
    for label in ("Words of the Week", "Play"):
        await ann.press(label)
    for _ in range(5):
        await ann.press_primary()
        assert len(ann.game["cards"]) == 9
        await ann.press("Done")
    assert "ann" in str(await ann.press("Words of the Week"))
    await ann.press("Practise WOW")
    for _ in range(3):
        await ann.press("Start round")
        await ann.type("statement")
        await ann.press("Done")
    assert ann.view["stage"] == "over"
    await table.wait(0)
    assert table.log[before:] == []
