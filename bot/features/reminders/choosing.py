"""`/parlor notify`, with which a person turns each kind of reminder on or off in a server."""

import re

from bot.chat.events import ANYONE, Role, action
from bot.chat.phrases import listed
from bot.chat.screen import Button, Item, Screen, bold, code, note, notice, rows_of
from bot.commands.declaration import Command, NeedsServer, Option
from bot.core import access, reminders
from bot.core.invocation import Invocation
from bot.core.reminders import BY_CHANNEL, MORNING, MOST_A_DAY, NIGHT, ON_BY_DEFAULT, ReminderKind
from bot.features.reminders import lapses
from bot.storage import erasure
from bot.storage.people import reminders as stored
from bot.support.when import UnknownZone, read_zone
from games.common import Refusal

# Each kind's name on a button, and when it comes.
_KINDS = {
    ReminderKind.LOBBY: ("Lobbies", "a lobby opens in this channel"),
    ReminderKind.NIGHT: ("Game night", "game night begins in this channel"),
    ReminderKind.DUEL: ("Duels", "a duel waits for you"),
    ReminderKind.STREAK: ("Streaks", "a streak or an unfinished challenge is about to lapse"),
    ReminderKind.RECAP: ("Daily recaps", "a daily that you played has its results"),
    ReminderKind.ANSWERS: ("Duel answers", "a duel of yours is answered or settled"),
    ReminderKind.CHALLENGE: ("Challenge recaps", "a weekly challenge that you played has its results"),
}
_SYNONYMS = {
    "lobbies": ReminderKind.LOBBY,
    "nights": ReminderKind.NIGHT,
    "duels": ReminderKind.DUEL,
    "streaks": ReminderKind.STREAK,
    "recaps": ReminderKind.RECAP,
    "answer": ReminderKind.ANSWERS,
}
_ALL = "all"


async def _notify(invocation: Invocation) -> Screen:
    job, request, person = invocation.job, invocation.request, invocation.person.id
    named, switch, zone = _typed(invocation)
    server = await _server(invocation)
    job.tables.require_lock(server)
    if switch != "off":  # Anyone may stop a reminder, even someone who has left the server.
        await access.admit(job, request, server, Role.GUEST)
    channel = request.parent_channel or request.channel
    kinds = named or (list(ReminderKind) if switch else [])
    if switch != "off" and channel is None:
        if named and set(named) <= BY_CHANNEL:
            raise Refusal("Turn that on in the channel whose games you want to hear of.")
        kinds = [kind for kind in kinds if kind not in BY_CHANNEL]
    for kind in kinds:
        if switch == "off":
            await stored.turn_off(job.connection, server, person, kind)
        else:
            await stored.turn_on(
                job.connection, server, person, kind, channel if channel and kind in BY_CHANNEL else ""
            )
    if zone:
        await reminders.set_zone(job, server, person, zone)
    elif switch != "off":
        await reminders.note_zone(job, request, server)
    if zone or (ReminderKind.STREAK in kinds and switch != "off"):
        await lapses.schedule_check(job, server)
    if len(named) == 1 and not request.in_place:
        return await _confirmed(invocation, server, named[0], wanted=switch != "off")
    return await _overview(invocation, server, channel)


def _typed(invocation: Invocation) -> tuple[list[ReminderKind], str, str | None]:
    """The parser gives any unlabelled word to the zone option, so kinds are looked for there too."""
    kinds, switch, rest = [], invocation.text("switch"), []
    for word in re.split(r"[\s,]+", f"{invocation.text('kind')} {invocation.text('timezone')}"):
        lower = word.lower().strip(".")
        if lower in ReminderKind or lower in _SYNONYMS:
            kinds.append(_SYNONYMS.get(lower) or ReminderKind(lower))
        elif lower == _ALL:
            kinds += ReminderKind
        elif lower in ("on", "off", "stop", "none"):
            switch = "on" if lower == "on" else "off"
        elif lower not in ("", "and"):
            rest.append(re.sub(r"(?i)^(?:timezone|zone|tz)[:=]", "", word))
    try:
        return kinds, switch, read_zone(" ".join(rest)) if rest else None
    except UnknownZone as unknown:
        if unknown.suggestion:
            raise
        raise Refusal(
            f"I do not know “{unknown.typed}”. /parlor notify takes {listed(ReminderKind, 'or')}, "
            "then on or off, or a big city for your time zone."
        ) from None


async def _server(invocation: Invocation) -> str:
    """The server meant. In a DM it is the button's, or the only one that knows this person."""
    request = invocation.request
    if server := request.server or request.table:
        return server
    rows = await erasure.rows_about(invocation.job.connection, request.person.id)
    servers: set[str] = {row.server for kept in rows.values() for row in kept if row.server}
    if len(servers) != 1:
        raise NeedsServer("reminders")
    return servers.pop()


async def _confirmed(invocation: Invocation, server: str, kind: ReminderKind, *, wanted: bool) -> Screen:
    name, when = _KINDS[kind]
    every = Button("All reminders", action("parlor notify", server))
    if not wanted:
        return notice(bold(name), ": I have stopped these DMs.", buttons=[every])
    stop = Button("Stop these", action(f"parlor notify {kind} off", server))
    return Screen(
        body=[(f"I will DM you when {when}.",), await _limits(invocation, server)], buttons=[[stop, every]]
    )


async def _overview(invocation: Invocation, server: str, channel: str | None) -> Screen:
    choices = await stored.choices_of(invocation.job.connection, server, invocation.person.id)
    body: list[Item] = []
    buttons = []
    for kind, (name, when) in _KINDS.items():
        anywhere = any(wanted for (each, _), wanted in choices.items() if each == kind)
        if kind not in BY_CHANNEL:
            is_on = choices.get((kind, ""), kind in ON_BY_DEFAULT)
        elif channel:
            is_on = (kind, channel) in choices
        elif not (is_on := anywhere):
            continue  # It can be turned on only in a channel.
        shown = when if channel else when.replace("this channel", "a channel that you chose")
        body.append(("🔔 " if is_on else "🔕 ", bold(name), f": {'on' if is_on else 'off'}. When {shown}."))
        line = f"parlor notify {kind} {'off' if is_on else 'on'}"
        buttons.append(
            Button(f"Turn {'off' if is_on else 'on'} {name.lower()}", action(line, server, in_place=True))
        )
    return Screen("Your reminders", [*body, await _limits(invocation, server)], rows_of(buttons, 2))


async def _limits(invocation: Invocation, server: str) -> Item:
    person = invocation.person.id
    zone = (await reminders.zones_of(invocation.job, server, [person]))[person]
    return note(
        f"At most {MOST_A_DAY} a day, and none from {NIGHT:%H:%M} to {MORNING:%H:%M} ({zone}). "
        "To give your own zone, type ",
        code("/parlor notify timezone:London"),
        ".",
    )


COMMAND = Command(
    "notify",
    "Choose which reminders I DM you.",
    _notify,
    [
        Option(
            "kind", "Which reminder. Leave it out to see them all.", "choice", [*map(str, ReminderKind), _ALL]
        ),
        Option("switch", "On (the default), or off.", "choice", ("on", "off")),
        Option("timezone", "Yours, such as London, so that none comes at night.", "text"),
    ],
    aliases=("remind", "reminders", "notifications"),
    needs=ANYONE,
)
