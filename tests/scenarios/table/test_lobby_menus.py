from bot.storage import servers
from bot.table.opening import open_hostless
from tests.scenarios.answers import refused, tells
from tests.scenarios.saved_games import host, latest, saved, seated
from tests.scenarios.woker_deals import stack


async def test_options_are_picked_from_menus(rig):
    log = await rig.play("""
        ann: /woker start
        ann press: Options
        ann press: Betting: off
        ann press: Variant…
        ann pick: holdem
        ann press: Timer…
        ann pick: 90
    """)
    assert tells(log.last("channel").text, "Hold 'em", "betting", "10 hands", "90 seconds")
    log = await rig.play("ann press: Betting: on\nann press: Timer: 90\nann pick: default")
    assert tells(log.last("channel").text, "Hold 'em", "tally", "10 hands", "60 seconds")


async def test_a_person_is_picked_from_the_seats(table):
    await table.play("ann: /wow start\nbob press: Join\nann press: Options\nann press: First…")
    menu = next(table.room.visible(table.room.person("ann"))).screen.picker
    value = next(value for value, label in menu.options if label == "bob")
    assert tells((await table.play(f"ann pick: {value}")).channel, "bob", "first")
    await table.play("cy press: Join\nann: /wow go")
    assert next(iter((await saved(table)).lists)) == table.room.person("bob").id


async def test_options_are_the_hosts_must_go_together_and_are_fixed_by_go(table):
    await table.play("ann: /woker start jr6")
    await refused(table, "bob press: Options", "host", "ann", "moderator")
    await refused(table, "ann: /woker options betting jr9", "Jr.", "betting")
    await table.play("ann: /woker options hands:3\nann: /woker go")
    assert (await saved(table)).options.hands == 3
    await refused(table, "ann: /woker options hands:5", "fixed")


async def test_teams_are_two_people_who_can_part(table):
    log = await table.play("""
        ann: /woker start partner:@bob
        bob press: Join
        cy: /woker join partner:@ann
        ann: /woker bot
        dee: /woker join partner:Quill
        bob press: Team up
        bob press: Play alone
    """)
    assert tells(log.channel, "ann", "waiting", "bob")
    assert "ann (with bob), bob (with ann)" in log.channel
    assert tells(log.to("cy"), "partner", "already")
    assert tells(log.to("dee"), "computer", "alone")
    assert await seated(table) == ["ann", "bob", "Quill"]
    assert not tells(log.last("channel").text, "with bob")


async def test_a_ninth_person_can_only_share_a_seat(table):
    await table.play("ann: /woker start\n" + "ann: /woker bot easy\n" * 7)
    log = await table.play("bob press: Join\nbob press: Team up\nbob press: ann")
    assert tells(log.to("bob"), 8, "seats")
    assert tells(log.to("bob"), "ann", "team")
    assert (await seated(table))[8:] == ["bob"]


async def open_by_itself(table):
    game = table.parlor.services.games["woker"]
    await table.parlor.engine.run(
        lambda job: open_hostless(job, game, "terminal:server", "terminal:#channel")
    )
    await table.wait(0)


async def test_the_first_to_join_a_lobby_that_opened_by_itself_is_its_host(table):
    await open_by_itself(table)
    log = await table.play("ann: /woker go\nann: /woker status\nwait 1500\nbob press: Join\nbob: /woker go")
    assert tells(log.to("ann"), "first", "host")
    assert await host(table) == "bob"
    assert "Hand 1 of 10" in log.channel


async def test_a_lobby_that_nobody_joins_closes_and_can_be_opened_again(table):
    await open_by_itself(table)
    log = await table.play("wait 1800\nann press: Open it again")
    assert tells(log.channel, "WOKER", "closed", "nobody")
    assert (await host(table), (await latest(table)).over) == ("ann", False)


async def test_a_new_option_drops_an_old_one_that_it_conflicts_with(table):
    log = await table.play("ann: /woker start jr6 hands:3\nann press: Options\nann press: Betting")
    assert "Draw · betting · 3 hands" in log.last("channel").text


async def set_choices(table, **choices):
    chosen = servers.ServerSettings(**choices)
    await table.parlor.engine.run(lambda job: servers.save(job.connection, "terminal:server", chosen))


async def test_typed_options_are_laid_over_the_servers_defaults_and_a_rematch_keeps_its_own(table):
    await set_choices(table, defaults={"woker": {"betting": True, "hands": 3}})
    assert "Jr. 6 · tally · 3 hands" in (await table.play("ann: /woker start jr6")).channel
    log = await table.play("ann: /woker stop\nann: /woker start")
    assert "Draw · betting · 3 hands" in log.channel
    await table.play("ann press: Options\nann press: Betting\nann: /woker stop")
    assert "Draw · tally · 3 hands" in (await table.play("ann press: Open it again")).channel


async def test_a_table_takes_its_servers_own_words(table, monkeypatch):
    stack(monkeypatch, "zorbcatee")
    await set_choices(table, allow=("zorb",), block=("cat",))
    log = await table.play("ann: /woker start\nann: /woker go\nann dm: keep\nann dm: zorb cat")
    assert "zorb 11" in log.to("ann")
    assert tells(log.to("ann"), "not allowed")


async def test_a_server_has_a_limit_of_open_tables(table, monkeypatch):
    monkeypatch.setattr("bot.table.opening.MOST_TABLES", 1)
    game = table.parlor.services.games["wow"]
    await table.parlor.engine.run(lambda job: open_hostless(job, game, "terminal:server", "terminal:#other"))
    await refused(table, "ann: /woker start", "most")


async def test_ending_a_race_drops_its_targets(table):
    await table.play("ann: /wow start\nbob press: Join\nann: /wow handicap 5 @bob\nann press: Options")
    assert not tells((await table.play("ann press: Handicap: on")).last("channel").text, "target")
    assert [seat.options for seat in (await latest(table)).seats] == [{}, {}]
