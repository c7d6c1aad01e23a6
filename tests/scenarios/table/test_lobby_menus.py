from bot.storage import servers
from bot.table.opening import open_hostless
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
    assert "Hold 'em · betting · 10 hands · 90 seconds for words" in log.last("channel").text
    log = await rig.play("ann press: Betting: on\nann press: Timer: 90\nann pick: default")
    assert "Hold 'em · tally · 10 hands · 60 seconds for words" in log.last("channel").text


async def test_a_person_is_picked_from_the_seats(table):
    await table.play("ann: /wow start\nbob press: Join\nann press: Options\nann press: First…")
    menu = next(table.room.visible(table.room.person("ann"))).screen.picker
    value = next(value for value, label in menu.options if label == "bob")
    assert "bob reads first" in (await table.play(f"ann pick: {value}")).channel


async def test_options_are_the_hosts_must_go_together_and_are_fixed_by_go(table):
    log = await table.play("""
        ann: /woker start jr6
        bob press: Options
        ann: /woker options betting jr9
        ann: /woker options hands:3
        ann: /woker go
        ann: /woker options hands:5
    """)
    assert "Only the host, ann, or a moderator" in log.to("bob")
    assert "WOKER Jr. has no betting." in log.to("ann")
    assert "Hand 1 of 3" in log.channel
    assert "its options are fixed" in log.to("ann")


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
    assert "ann (waiting for bob)" in log.channel
    assert "ann (with bob), bob (with ann)" in log.channel
    assert "one has a partner already" in log.to("cy")
    assert "A computer player plays alone." in log.to("dee")
    assert "Players: ann, bob, Quill" in log.last("channel").text


async def test_a_ninth_person_can_only_share_a_seat(table):
    await table.play("ann: /woker start\n" + "ann: /woker bot easy\n" * 7)
    log = await table.play("bob press: Join\nbob press: Team up\nbob press: ann")
    assert "All 8 seats are taken." in log.to("bob")
    assert "You and ann are a team." in log.to("bob")


async def open_by_itself(table):
    game = table.parlor.services.games["woker"]
    await table.parlor.engine.run(
        lambda job: open_hostless(job, game, "terminal:server", "terminal:#channel")
    )
    await table.wait(0)


async def test_the_first_to_join_a_lobby_that_opened_by_itself_is_its_host(table):
    await open_by_itself(table)
    log = await table.play("ann: /woker go\nann: /woker status\nwait 1500\nbob press: Join\nbob: /woker go")
    assert "the first to join is the host" in log.to("ann")
    assert "bob presses Go" in log.channel
    assert "Hand 1 of 10" in log.channel


async def test_a_lobby_that_nobody_joins_closes_and_can_be_opened_again(table):
    await open_by_itself(table)
    log = await table.play("wait 1800\nann press: Open it again")
    assert "The WOKER lobby is closed. Nobody joined." in log.channel
    assert "ann presses Go" in log.channel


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
    assert "not allowed here" in log.to("ann")


async def test_a_server_has_a_limit_of_open_tables(table, monkeypatch):
    monkeypatch.setattr("bot.table.opening.MOST_TABLES", 1)
    game = table.parlor.services.games["wow"]
    await table.parlor.engine.run(lambda job: open_hostless(job, game, "terminal:server", "terminal:#other"))
    assert "which is the most" in (await table.play("ann: /woker start")).to("ann")


async def test_ending_a_race_drops_its_targets(table):
    await table.play("ann: /wow start\nbob press: Join\nann: /wow handicap 5 @bob\nann press: Options")
    assert "Players: ann, bob\n" in (await table.play("ann press: Handicap: on")).channel
