"""Starting a game, and coming back to one."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.for_games import (
    LANGUAGE,
    WORDS,
    Button,
    Detour,
    Edition,
    Invocation,
    Job,
    OpenTable,
    Post,
    Screen,
    Value,
    action,
    attempts,
    finish,
    language_code,
    note,
    notice,
    open_solo,
    page_button,
    require_installed,
    secret,
    take_dms,
    tries,
    words_asked,
    words_typed,
)
from bot.hosts.wrummy import daily, results, searches
from bot.hosts.wrummy.screens import BoardScreens
from bot.hosts.wrummy.solo import (
    NAME,
    START,
    Solo,
    dealer,
    infer_server,
    open_own_table,
    open_tables,
    own_table,
    place,
)
from games.wrummy import Resign, apply

_WORD_OPTIONS = (LANGUAGE, WORDS)
_ERASED = "You have had today's try, and it was erased with your data. A new deal comes at midnight."


async def start(invocation: Invocation) -> Screen:
    await infer_server(invocation)
    last = await own_table(invocation) if invocation.request.table else None
    words = await words_asked(invocation, NAME)
    if last:  # Play again keeps the last game's words, unless its button names others.
        words = {each.name: last.options[each.name] for each in _WORD_OPTIONS if each.name in last.options}
    solo = Solo(expert=invocation.text("level") == "expert")
    return await _open(invocation, solo, words | invocation.given(_WORD_OPTIONS))


async def start_daily(invocation: Invocation) -> Screen:
    job, person, day = invocation.job, invocation.person.id, await daily.today(invocation)
    attempt = await attempts.get(job.connection, day, person)
    if attempt and attempt.finished:
        return await daily.leaders(job, day, person)
    if await tries.was_erased(job, daily.CONTEST, day, person):
        raise Detour(_ERASED, START)
    return await _open(invocation, Solo(day=day.date), day.word_options, day)


async def start_as_asked(invocation: Invocation) -> Screen:
    return await (anew(invocation) if invocation.options.get("anew") else start(invocation))


async def anew(invocation: Invocation) -> Screen:
    """Resigns the game that stands in the way of another, if any does."""
    await infer_server(invocation)
    today = await daily.today(invocation) if invocation.text("level") == "daily" else None
    table = await invocation.job.tables.at_place(place(invocation.person.id, daily=today is not None))
    if table and invocation.request.table in (None, table.id):
        async with invocation.job.atomic():  # It is saved here, so its place is free for the next game.
            old: OpenTable[Solo] = invocation.open(table)
            if today is None or today != await daily.edition_of(old):
                await _resign(old)
    return await (start_daily(invocation) if today else start(invocation))


async def resume(invocation: Invocation) -> Screen:
    open_table = await open_own_table(invocation)
    if open_table.table.over:
        return await results.screen(open_table)
    screen = await _resume(invocation, open_table)
    if others := [
        table
        for table in await open_tables(invocation.job, invocation.person.id)
        if table.id != open_table.table.id
    ]:
        other: OpenTable[Solo] = OpenTable(invocation.job, others[0])
        switch = other.button(f"Switch to your {other.state.level} game", "resume")
        return replace(screen, buttons=[*screen.buttons[:4], [switch]])
    return screen


async def reminder(job: Job, person: str) -> Screen | None:
    """For a DM that no table owns, from someone whose board is waiting."""
    if not await open_tables(job, person):
        return None
    button = Button("Resume", action("wrummy resume"), "primary")
    return notice("Your game of Wrummy is waiting. Resume it to play on.", buttons=[button])


def say_dms_are_closed(open_table: OpenTable[Solo], how_to_open: str) -> None:
    person = open_table.table.host
    if channel := open_table.state.channel:
        line = f"{open_table.name(person)}, I cannot DM you, but you can play Wrummy privately here."
        screen = Screen(
            body=[(line,), note(how_to_open)],
            buttons=[[open_table.button("Play here", "board", "primary")]],
        )
        open_table.job.post(Post(channel, screen, only=person))


async def _open(
    invocation: Invocation, solo: Solo, words: Mapping[str, Value], day: Edition | None = None
) -> Screen:
    job, request = invocation.job, invocation.request
    language = language_code(words)
    require_installed(language)
    where = place(invocation.person.id, daily=bool(solo.day))
    if table := await job.tables.at_place(where):
        old: OpenTable[Solo] = invocation.open(table)
        if day and day == await daily.edition_of(old):
            return await _resume(invocation, old)
        other = words_typed({LANGUAGE.name: language} | ({} if day else {WORDS.name: "all", **words}))
        raise Detour(
            f"You have not finished your last {old.state.level} game.",
            old.button("Resume it", "resume", "primary"),
            old.button("Resign it and deal", f"anew {solo.level}{other}", "danger"),
        )
    channel = None if request.obstacle else request.channel
    last = await own_table(invocation) if request.table else None
    if last and last.server == request.server:
        channel = channel or OpenTable[Solo](job, last).state.channel
    open_table = await open_solo(
        invocation,
        dealer(job),
        where,
        replace(solo, channel=channel),
        timed=False,
        options={**words, daily.EDITION: day.number} if day else words,
    )
    open_table.seat(invocation.person.id).told_dm_closed = bool(last and last.seats[0].dm_closed)
    await _deal(open_table, day)
    return _hand_over(invocation, open_table)


async def _deal(open_table: OpenTable[Solo], day: Edition | None) -> None:
    """Lays out a deal that is ready, or else starts the search for one."""
    job = open_table.job
    if day and day.deal:
        await searches.lay_out(open_table, daily.CONTEST.deal_of(day))
    else:
        seed = (
            secret(job.services.new_seed, f"wrummy {day.server} {day.number}")
            if day
            else job.services.new_seed()
        )
        await searches.advance(open_table, replace(open_table.state, seed=seed))


async def _resign(open_table: OpenTable[Solo]) -> None:
    await take_dms(open_table, open_table.table.host)
    if game := open_table.state.game:
        await searches.advance(open_table, open_table.state.moved(apply(game, Resign(), open_table.lexicon)))
    else:
        await finish(open_table, "Resigned.")


async def _resume(invocation: Invocation, open_table: OpenTable[Solo]) -> Screen:
    await take_dms(open_table, invocation.person.id)
    open_table.table.touched = invocation.job.now
    open_table.seat(invocation.person.id).dm_closed = False  # They may have opened them since.
    return _hand_over(invocation, open_table)


def _hand_over(invocation: Invocation, open_table: OpenTable[Solo]) -> Screen:
    """The board goes to their DMs, from wherever they asked for it."""
    if not invocation.request.channel:
        return BoardScreens(open_table).board()
    if open_table.state.game:
        searches.send_board(open_table)
    where = (
        "Your board is in your DMs." if open_table.state.game else "Shuffling… Your board will come by DM."
    )
    here = open_table.button("Play here", "board", in_place=True)
    return notice(
        f"{where} Press Play here if your DMs are closed.",
        buttons=[*page_button(invocation.job, open_table.table.id), here],
    )
