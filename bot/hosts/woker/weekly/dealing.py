"""Starting a hand of the challenge, or a practice hand. Each is a timed table of its own."""

from typing import Any

from msgspec.structs import replace

from bot.chat.events import Value
from bot.chat.screen import Screen
from bot.commands.declaration import Detour
from bot.core import settings
from bot.core.invocation import Invocation
from bot.core.open_table import OpenTable
from bot.hosts.woker.weekly import hand, post, screens
from bot.hosts.woker.weekly.buttons import GAME, button, day_of
from bot.hosts.woker.weekly.hand import Challenge
from bot.hosts.woker.weekly.views import overview, this_week
from bot.hosts.woker.weekly.weeks import booking_of
from bot.storage import challenge, one_try, weekly
from bot.storage.challenge import Challenger
from bot.storage.weekly import Week
from bot.support.seeds import secret
from bot.table import flow, opening
from games.common import Refusal
from games.woker import Deck, start_given
from games.woker.weekly import WORDS_A_WEEK, challenge_order, practice_hand


async def start(deck: Deck, invocation: Invocation) -> Screen:
    """The next hand, though a newcomer is first told how it goes."""
    week = await this_week(deck, invocation)
    if week.deal.words and not await challenge.challenger(
        invocation.job.connection, week.server, invocation.person.id
    ):
        return hand.welcome(week, await settings.lexicon(invocation.job, week.server))
    return await deal(deck, invocation)


async def deal(deck: Deck, invocation: Invocation) -> Screen:
    job, person, week = invocation.job, invocation.person.id, await this_week(deck, invocation)
    if open_hand := await _open_hand(invocation):
        return open_hand
    if day_of(invocation) not in (None, week.day):
        screen = await overview(deck, invocation)
        return replace(
            screen, body=[("That week is over, and there are new words and hands.",), *screen.body]
        )
    # Locked, so that a moderator cannot change the words under the first hand.
    week = await weekly.get(job.connection, week.server, week.day, lock=True) or week
    if not week.deal.words:
        raise Refusal(screens.NO_WORDS)
    played = len(await challenge.hands_of(job.connection, week, person))
    if played == WORDS_A_WEEK:
        return await hand.summary(job, week, person)
    mark = one_try.mark_of(GAME, week.deal.secret, person)
    if not played and await one_try.is_used(job.connection, mark):
        raise Detour(
            "You have had your try this week, and it was erased with your data. New hands come on Wednesday.",
            button("Practice hand", "practice", week.server),
        )
    cards = week.deal.hands[challenge_order(int(week.deal.secret), person)[played]]
    open_table = await _sit_down(invocation, week, cards, played + 1)
    await challenge.deal(job.connection, week, person, played + 1, cards, open_table.table.id)
    await one_try.use(job.connection, mark, job.now)
    if not played and (await booking_of(job, week.server)).channel is None:
        # With no post, nothing else sets the timer for results.
        await post.turn_week(deck, job, week.server)
    return _show(invocation, open_table)


async def practice(deck: Deck, invocation: Invocation) -> Screen:
    week = await this_week(deck, invocation)
    if open_hand := await _open_hand(invocation):
        return open_hand
    seed = secret(invocation.job.services.new_seed, f"practice {invocation.job.now}")
    return _show(
        invocation, await _sit_down(invocation, week, practice_hand(seed, week.deal.deck), hand.PRACTICE)
    )


async def _open_hand(invocation: Invocation) -> Screen | None:
    """The hand that they are playing, again. One that is done, and only awaits stragglers, is ended."""
    table = await invocation.job.tables.of_person(invocation.person.id)
    if table is None or table.game != GAME:
        return None
    async with OpenTable[Any](invocation.job, table) as open_table:
        if open_table.seat(table.host).done:
            await flow.play(open_table, await open_table.game.time_up(open_table))
            return None
    if invocation.request.server not in (None, table.server):
        raise Refusal("You have a hand open for another server. Finish it first, in your DM with me.")
    return hand.cards(open_table, in_dm=invocation.request.channel is None)


async def _sit_down(invocation: Invocation, week: Week, cards: str, number: int) -> Challenge:
    job, person = invocation.job, invocation.person
    state = start_given(
        person.id, cards, await settings.lexicon(job, week.server), week.deal.words, week.deal.deck
    )
    invocation.request = replace(invocation.request, server=week.server)
    options: dict[str, Value] = {"day": week.day, "number": number}
    game = job.services.games[GAME]
    open_table = await opening.open_solo(
        invocation, game, f"{GAME} {person.id}", state, timed=True, options=options
    )
    who = await challenge.challenger(job.connection, week.server, person.id)
    who = replace(who or Challenger(week.server, person.id, ""), name=person.name, seen=week.day)
    if number == 1:
        who = replace(who, played=week.day, streak=who.streak + 1 if who.played == week.follows else 1)
    await challenge.save(job.connection, who)
    return open_table


def _show(invocation: Invocation, open_table: Challenge) -> Screen:
    """The reply carries the cards, so the hand needs no DM. One goes too, since typing there is quickest."""
    in_dm = invocation.request.channel is None
    if not in_dm:
        open_table.tell(invocation.person.id, hand.prompt(open_table), copy=True)
    return hand.cards(open_table, in_dm=in_dm)
