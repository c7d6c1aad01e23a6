"""Starting a hand of the challenge, or a practice hand. Each is a timed table of its own."""

from msgspec.structs import replace

from bot import settings
from bot.commands import Detour
from bot.events import Value
from bot.screen import Screen
from bot.seeds import secret
from bot.storage import challenge, one_try, weekly
from bot.storage.challenge import Challenger
from bot.storage.weekly import Week
from bot.table import flow, opening
from bot.table.sitting import sitting_at
from bot.turn import Turn
from bot.weekly import hand, post, screens
from bot.weekly.buttons import GAME, button, day_of
from bot.weekly.hand import Challenge
from bot.weekly.views import overview, this_week
from bot.weekly.weeks import booking_of
from games.common import Refusal
from games.woker import Deck, start_given
from games.woker.weekly import WORDS_A_WEEK, challenge_order, practice_hand


async def start(deck: Deck, turn: Turn) -> Screen:
    """The next hand, though a newcomer is first told how it goes."""
    week = await this_week(deck, turn)
    if week.deal.words and not await challenge.challenger(turn.work.connection, week.server, turn.person.id):
        return hand.welcome(week, await settings.lexicon(turn.work, week.server))
    return await deal(deck, turn)


async def deal(deck: Deck, turn: Turn) -> Screen:
    work, person, week = turn.work, turn.person.id, await this_week(deck, turn)
    if open_hand := await _open_hand(turn):
        return open_hand
    if day_of(turn) not in (None, week.day):
        screen = await overview(deck, turn)
        return replace(
            screen, body=[("That week is over, and there are new words and hands.",), *screen.body]
        )
    # Locked, so that a moderator cannot change the words under the first hand.
    week = await weekly.get(work.connection, week.server, week.day, lock=True) or week
    if not week.deal.words:
        raise Refusal(screens.NO_WORDS)
    played = len(await challenge.hands_of(work.connection, week, person))
    if played == WORDS_A_WEEK:
        return await hand.summary(work, week, person)
    mark = one_try.mark_of(GAME, week.deal.secret, person)
    if not played and await one_try.is_used(work.connection, mark):
        raise Detour(
            "You have had your try this week, and it was erased with your data. New hands come on Wednesday.",
            button("Practice hand", "practice", week.server),
        )
    cards = week.deal.hands[challenge_order(int(week.deal.secret), person)[played]]
    sitting = await _sit_down(turn, week, cards, played + 1)
    await challenge.deal(work.connection, week, person, played + 1, cards, sitting.table.id)
    await one_try.use(work.connection, mark, work.now)
    if not played and (await booking_of(work, week.server)).channel is None:
        # With no post, nothing else sets the timer for results.
        await post.turn_week(deck, work, week.server)
    return _show(turn, sitting)


async def practice(deck: Deck, turn: Turn) -> Screen:
    week = await this_week(deck, turn)
    if open_hand := await _open_hand(turn):
        return open_hand
    seed = secret(turn.work.house.new_seed, f"practice {turn.work.now}")
    return _show(turn, await _sit_down(turn, week, practice_hand(seed, week.deal.deck), hand.PRACTICE))


async def _open_hand(turn: Turn) -> Screen | None:
    """The hand that they are playing, again. One that is done, and only awaits stragglers, is ended."""
    table = await turn.work.tables.of_person(turn.person.id)
    if table is None or table.game != GAME:
        return None
    async with sitting_at(turn.work, table) as sitting:
        if sitting.seat(table.host).done:
            await flow.play(sitting, await sitting.game.time_up(sitting))
            return None
    if turn.request.server not in (None, table.server):
        raise Refusal("You have a hand open for another server. Finish it first, in your DM with me.")
    return hand.cards(sitting, in_dm=turn.request.channel is None)


async def _sit_down(turn: Turn, week: Week, cards: str, number: int) -> Challenge:
    work, person = turn.work, turn.person
    state = start_given(
        person.id, cards, await settings.lexicon(work, week.server), week.deal.words, week.deal.deck
    )
    turn.request = replace(turn.request, server=week.server)
    options: dict[str, Value] = {"day": week.day, "number": number}
    game = work.house.games[GAME]
    sitting = await opening.open_solo(turn, game, f"{GAME} {person.id}", state, timed=True, options=options)
    who = await challenge.challenger(work.connection, week.server, person.id)
    who = replace(who or Challenger(week.server, person.id, ""), name=person.name, seen=week.day)
    if number == 1:
        who = replace(who, played=week.day, streak=who.streak + 1 if who.played == week.follows else 1)
    await challenge.save(work.connection, who)
    return sitting


def _show(turn: Turn, sitting: Challenge) -> Screen:
    """The reply carries the cards, so the hand needs no DM. One goes too, since typing there is quickest."""
    in_dm = turn.request.channel is None
    if not in_dm:
        sitting.tell(turn.person.id, hand.prompt(sitting), copy=True)
    return hand.cards(sitting, in_dm=in_dm)
