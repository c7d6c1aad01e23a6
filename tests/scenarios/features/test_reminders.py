import pytest

from bot.chat.events import Role
from bot.chat.screen import notice
from bot.core import reminders
from bot.core.reminders import MOST_A_DAY, ReminderKind
from tests.rigs.storage import dump
from tests.scenarios.weekly_hands import SET_WORDS, play_hands

SERVER = "terminal:server"
NOON = "at 2026-01-01T12:00:00Z"


async def remind(table, kind, *names, **options):
    """Gives who got a DM at once."""
    before, screens = len(table.log), {f"terminal:@{name}": notice("News.") for name in names}
    await table.parlor.engine.run(lambda job: reminders.send(job, kind, SERVER, screens, **options))
    await table.wait(0)
    return told(table.log[before:])


def told(log):
    return [seen.to for seen in log if seen.in_dm and "Stop these" in seen.buttons]


@pytest.mark.parametrize("kind", ReminderKind)
async def test_only_duel_answers_and_the_challenge_recap_come_unasked_and_each_kind_can_be_stopped(
    table, kind
):
    await table.play(f"{NOON}\nann: /parlor notify {kind}")
    by_default = ["bob"] if kind in (ReminderKind.ANSWERS, ReminderKind.CHALLENGE) else []
    assert await remind(table, kind, "ann", "bob") == ["ann", *by_default]
    await table.play("ann press: Stop these")
    assert await remind(table, kind, "ann") == []


@pytest.mark.parametrize("typed", ["duel streak", "duels, streaks on", "all", "on", "kind:streak duel"])
async def test_kinds_are_read_as_people_type_them(table, typed):
    await table.play(f"{NOON}\nann: /parlor notify {typed}")
    assert await remind(table, ReminderKind.DUEL, "ann") + await remind(
        table, ReminderKind.STREAK, "ann"
    ) == ["ann", "ann"]
    await table.play("ann dm: !notify off")
    assert (
        await remind(table, ReminderKind.DUEL, "ann") + await remind(table, ReminderKind.ANSWERS, "ann") == []
    )


async def test_what_is_no_kind_changes_nothing(table):
    assert "takes lobby" in (await table.play("ann: /parlor notify duel xyzzy")).to("ann")
    assert "reminder_choices" not in await dump(table.parlor)


async def test_a_reminder_waits_for_the_morning_in_the_persons_zone_or_else_the_servers(table):
    await table.play("ann: /parlor settings timezone New York\nbob: /parlor notify timezone:London")
    await table.play("at 2026-01-02T03:00:00Z")
    assert await remind(table, ReminderKind.ANSWERS, "ann", "bob") == []
    await table.restart()
    assert told(await table.play("at 2026-01-02T07:59:59Z")) == []
    assert told(await table.play("at 2026-01-02T12:59:59Z")) == ["bob"]
    assert told(await table.play("wait 1")) == ["ann"]


async def test_a_held_reminder_is_dropped_when_it_is_stale_withdrawn_stopped_or_its_person_is_gone(table):
    await remind(table, ReminderKind.ANSWERS, "ann", until=table.clock.now() + 60)
    await remind(table, ReminderKind.ANSWERS, "bob", "cy", "di", "ed", "flo", about="duel 1")
    await table.parlor.engine.run(
        lambda job: reminders.withdraw(job, ReminderKind.ANSWERS, SERVER, "terminal:@bob", "duel 1")
    )
    await table.parlor.role_changed(SERVER, "terminal:@ed", Role.GONE)
    await table.play("cy: /parlor notify answers off\ndi: /parlor forget\ndi press: Erase it all")
    assert told(await table.play(NOON)) == ["flo"]


async def test_past_the_daily_cap_the_rest_wait_for_the_next_day(table):
    await table.play(NOON)
    sent = [
        await remind(table, ReminderKind.ANSWERS, "ann", about=str(number))
        for number in range(MOST_A_DAY + 2)
    ]
    assert sum(map(len, sent)) == MOST_A_DAY
    assert await remind(table, ReminderKind.ANSWERS, "ann", awake=["terminal:@ann"]) == ["ann"]
    assert told(await table.play("at 2026-01-02T08:00:00Z")) == ["ann", "ann"]


async def test_a_lobby_is_told_only_to_those_who_asked_in_its_channel(table, origins):
    origins["cy"] = {"channel": "terminal:#other"}
    await table.play(
        f"{NOON}\n" + "\n".join(f"{name}: /parlor notify lobby" for name in ("ann", "bob", "cy"))
    )
    assert told(await table.play("ann: /wow start")) == ["bob"]


async def test_the_buttons_turn_a_kind_on_and_its_dm_stops_it(rig):
    await rig.play(
        f"{SET_WORDS}\nann: /parlor settings timezone UTC\nbob: /parlor notify\nbob press: Turn on streaks"
    )
    await play_hands(rig, "bob", 1)
    log = await rig.play("at 2026-01-07T08:00:00Z")
    assert told(log) == ["bob"]
    await rig.play("bob press: Stop these\nbob: /parlor notify")
    assert "Turn on streaks" in rig.log.last("bob").buttons


async def test_a_lapse_is_warned_of_once_and_only_to_those_with_something_at_stake(table):
    await table.play("\n".join(f"{name}: /parlor notify streak" for name in ("ann", "bob", "cy", "di")))
    for week in ("07", "14"):
        await play_hands(table, "bob", 1)
        await table.play(f"at 2026-01-{week}T09:00:00Z")
    await play_hands(table, "ann", 1)
    await play_hands(table, "cy", 5)
    await play_hands(table, "ed", 1)
    assert told(await table.play("at 2026-01-20T14:59:59Z")) == []
    log = await table.play("wait 1")
    assert told(log) == ["ann", "bob"]
    assert "unfinished" in log.to("ann")
    assert "2-week streak" in log.to("bob")
    assert (
        told(await table.restart() + await table.play("bob: /parlor notify streak\nat 2026-01-21T08:59:00Z"))
        == []
    )
    assert "Start the challenge" in (await table.play("bob press: Play weekly challenge")).buttons("bob")


async def test_mydata_shows_the_choices_and_forget_erases_them(table):
    await table.play("zed: /parlor notify duel Tokyo\nzed: /parlor team Owls")
    shown = (await table.play("zed: /parlor mydata")).to("zed")
    assert all(fact in shown for fact in ("duel · on", "Asia/Tokyo", "Team Owls"))
    await table.play("zed press: Forget me\nzed press: Erase it all")
    assert not {"reminder_choices", "recipients", "team_members"} & (await dump(table.parlor)).keys()
