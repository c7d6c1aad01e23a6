"""What a player sees of the challenge: how it goes, each hand, its result, and the sum of all five."""

from bot.for_games import (
    PRACTICE,
    Button,
    Cards,
    Edition,
    Item,
    Job,
    Lexicon,
    Pile,
    RoundsHost,
    Screen,
    Time,
    attempts,
    bold,
    clock,
    code,
    counted,
    done_button,
    in_language,
    note,
    opening,
    round_number,
    settings,
    standings,
)
from bot.hosts.woker import hands
from bot.hosts.woker.private_hands import Hand, own_view, play_so_far
from bot.hosts.woker.weekly import screens
from bot.hosts.woker.weekly.buttons import button, current_button
from bot.hosts.woker.weekly.weeks import deal_of
from games.woker import Options, State, solve
from games.woker.options import WRITING_SECONDS
from games.woker.solver import FAMILIAR
from games.woker.weekly import WORDS_A_WEEK

_SCORING = (
    "Spend your nine cards on words. Each card in a word scores, and each unused card counts against you. "
    "Send every word that you see, and I score the best mix."
)


def welcome(week: Edition, lexicon: Lexicon, *, newcomer: bool) -> Screen:
    deal = deal_of(week)
    body: list[Item] = [
        (f"You get five private hands, {WRITING_SECONDS} seconds each, and one try.",),
        (
            "Each can spell one of these words, which score double: ",
            bold(hands.written(deal.words, lexicon)),
            ".",
        ),
        *([(_SCORING,), *hands.example(Options(deck=deal.deck), lexicon)] if newcomer else []),
        ("The clock starts when you press. A practice hand counts for nothing.",),
    ]
    buttons = [
        current_button("Practice hand", "practice", week, tone="primary" if newcomer else "plain"),
        button("Start the challenge", "deal", week, "plain" if newcomer else "primary"),
    ]
    return Screen("WOKER challenge", body, [buttons])


def prompt(open_table: Hand) -> Screen:
    """The hand in brief, for the DM whose arrival starts the clock. Their press is answered with `cards`."""
    mine = own_view(open_table)
    body: list[Item] = [(bold(hands.in_brief(mine)), " · type your words here. ", *clock(open_table))]
    return Screen(body=[*body, *hands.doubles(mine, open_table.lexicon)], buttons=[[done_button(open_table)]])


async def result(host: RoundsHost[State], open_table: Hand) -> Screen:
    """It says nothing of what else the cards could make, except in practice."""
    job = open_table.job
    lexicon = open_table.lexicon
    play = play_so_far(open_table)
    number = round_number(open_table)
    server, mine = open_table.table.server or "", own_view(open_table)
    week = await host.edition_of(open_table)
    latest = week or await opening.peek(job, host.contest, server, lexicon.language.code)
    body: list[Item] = [hands.sums(play, lexicon)]
    buttons: list[Button]
    if number == PRACTICE:
        best = solve(hands.own(mine).cards, lexicon, mine.options, weekly=mine.weekly, level=FAMILIAR)
        body.append(hands.best_line(best, play, lexicon))
        buttons = [
            current_button("Play the challenge (starts the clock)", "deal", latest, tone="primary"),
            current_button("Practise again", "practice", latest),
        ]
    elif week is None or not week.is_open(job.now):
        body.append(("That week is over now, and this hand counted for it.",))
        buttons = [current_button("See the new words", "week", latest, tone="primary")]
    elif number < WORDS_A_WEEK:
        dealt = await attempts.rounds_of(job.connection, week, open_table.table.host)
        so_far = sum(hand.points or 0 for hand in dealt[:number])
        if screens.found_its_word(play, week):
            body.append(("⭐ You found a word of the week.",))
        if number == 1:
            later = "The rest can wait: type ", code(await _command(job, week)), " before the week ends "
            body.append(note(*later, Time(week.closes_at), "."))
        else:
            body.append((f"{counted(so_far, 'point')} so far.",))
        buttons = [host.deal_button(week)]
    else:
        whole = await summary(job, week, open_table.table.host)
        body, buttons = [*body, *whole.body], [*whole.buttons[0]]
    laid = Pile("", hands.laid_out(play, mine.options.deck, lexicon))
    picture = Cards(f"Your play: {hands.words(play, lexicon)}.", (laid,))
    return Screen(f"{title(open_table)}: {counted(play.score, 'point')}", body, [buttons], picture=picture)


async def summary(job: Job, week: Edition, person: str) -> Screen:
    attempt = await attempts.standing(job.connection, week, person)
    assert attempt
    players = await attempts.count(job.connection, week)
    body: list[Item] = [
        (
            "That is all five: ",
            bold(counted(attempt.points or 0, "point")),
            f", {standings.position(attempt, players)} so far.",
        ),
        (screens.share_line(week, attempt, players),),
        note(
            "That line spoils nothing. You see the best plays when the week ends ", Time(week.closes_at), "."
        ),
    ]
    buttons = [
        button("Share", "share", week, "primary"),
        current_button("Standings", "week", week),
        current_button("Practice hand", "practice", week),
    ]
    return Screen(f"You have played this week's challenge{in_language(week.language)}", body, [buttons])


async def _command(job: Job, week: Edition) -> str:
    usual = week.language == await settings.language(job, week.server)
    return "/woker challenge" if usual else f"/woker challenge language:{week.language}"


def title(open_table: Hand) -> str:
    number = round_number(open_table)
    return "Practice hand" if number == PRACTICE else f"Challenge hand {number} of {WORDS_A_WEEK}"
