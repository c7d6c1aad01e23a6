"""What a player sees of the challenge: how it goes, each hand, its result, and the sum of all five."""

from bot.chat.phrases import counted
from bot.chat.picture import Cards, Pile
from bot.chat.screen import Button, Item, Screen, Time, bold, code, note
from bot.core.job import Job
from bot.core.open_table import OpenTable
from bot.hosts.woker import hands
from bot.hosts.woker.weekly import screens
from bot.hosts.woker.weekly.buttons import button, play_button
from bot.hosts.woker.weekly.weeks import ends_at
from bot.storage import challenge, weekly
from bot.storage.weekly import Week
from bot.table.screens import done_button, writing_buttons
from games.woker import Options, Play, State, View, solve, view
from games.woker.options import WRITING_SECONDS
from games.woker.solver import FAMILIAR
from games.woker.weekly import WORDS_A_WEEK
from games.words.lexicon import Lexicon

Challenge = OpenTable[State]

PRACTICE = 0  # The number of a hand that counts for nothing.
_SCORING = (
    "Spend your nine cards on words. Each card in a word scores, and each unused card counts against you. "
    "Send every word that you see, and I score the best mix."
)


def number_of(open_table: Challenge) -> int:
    number = open_table.table.options["number"]
    assert isinstance(number, int)
    return number


async def week_of(open_table: Challenge) -> Week | None:
    """The week that the hand was dealt in, unless that has been forgotten."""
    day = open_table.table.options["day"]
    assert isinstance(day, int)
    return await weekly.get(open_table.job.connection, open_table.table.server or "", day)


def own_view(open_table: Challenge) -> View:
    return view(open_table.state, open_table.table.host)


def play_of(open_table: Challenge) -> Play:
    return hands.own(own_view(open_table)).play or Play()


def welcome(week: Week, lexicon: Lexicon) -> Screen:
    body = [
        (f"You get five private hands, {WRITING_SECONDS} seconds each, and one try.",),
        ("Each can spell one of these words, which score double: ", bold(", ".join(week.deal.words)), "."),
        (_SCORING,),
        hands.example(Options(deck=week.deal.deck), lexicon),
        ("The clock starts when you press. A practice hand counts for nothing.",),
    ]
    buttons = [
        button("Practice hand", "practice", week.server, tone="primary"),
        button("Start the challenge", "deal", week.server, week.day),
    ]
    return Screen("WOKER challenge", body, [buttons])


def cards(open_table: Challenge, *, in_dm: bool) -> Screen:
    mine = own_view(open_table)
    body = hands.cards(mine)
    if hands.own(mine).written.parts:
        body += hands.receipt(mine, open_table.lexicon)
    how = "Type your words here" if in_dm else "Press Enter words, or DM me your words"
    body.append((f"{how}. Time is up ", open_table.ends, "."))
    return Screen(_title(open_table), body, [writing_buttons(open_table)], picture=hands.picture(mine))


def prompt(open_table: Challenge) -> Screen:
    """For the DM, when the hand has just been shown in full somewhere else."""
    mine = own_view(open_table)
    body: list[Item] = [
        (bold(hands.in_brief(mine)), " · type your words here. Time is up ", open_table.ends, ".")
    ]
    return Screen(body=[*body, *hands.doubles(mine)], buttons=[[done_button(open_table)]])


def receipt(open_table: Challenge) -> Screen:
    mine = own_view(open_table)
    reminder = note(
        f"Your cards: {hands.in_brief(mine)}. Send more, or press Done. Time is up ", open_table.ends, "."
    )
    return Screen(
        body=[*hands.receipt(mine, open_table.lexicon), reminder], buttons=[writing_buttons(open_table)]
    )


async def result(open_table: Challenge) -> Screen:
    """It says nothing of what else the cards could make, except in practice."""
    job, lexicon, play, number = (
        open_table.job,
        open_table.lexicon,
        play_of(open_table),
        number_of(open_table),
    )
    server, mine, week = open_table.table.server or "", own_view(open_table), await week_of(open_table)
    body: list[Item] = [hands.sums(play, lexicon)]
    buttons: list[Button]
    if number == PRACTICE:
        best = solve(hands.own(mine).cards, lexicon, mine.options, weekly=mine.weekly, level=FAMILIAR)
        body.append(hands.best_line(best, play, lexicon))
        buttons = [play_button(server, "Play the challenge"), button("Practise again", "practice", server)]
    elif week is None or job.now >= (ends := await ends_at(job, week)):
        body.append(("That week is over now, and this hand counted for it.",))
        buttons = [button("See the new words", "week", server, tone="primary")]
    elif number < WORDS_A_WEEK:
        dealt = await challenge.hands_of(job.connection, week, open_table.table.host)
        so_far = sum(hand.play.score for hand in dealt[:number] if hand.play)
        if screens.found_its_word(play, week):
            body.append(("🟩 You found a word of the week.",))
        if number == 1:
            later = "The rest can wait: type ", code("/woker challenge"), " before the week ends "
            body.append(note(*later, Time(ends), "."))
        else:
            body.append((f"{counted(so_far, 'point')} so far.",))
        buttons = [button("Next hand", "deal", server, week.day, "primary")]
    else:
        whole = await summary(job, week, open_table.table.host)
        body, buttons = [*body, *whole.body], [*whole.buttons[0]]
    laid = Pile("", hands.laid_out(play, mine.options.deck, lexicon))
    picture = Cards(f"Your play: {hands.words(play, lexicon)}.", (laid,))
    return Screen(f"{_title(open_table)}: {counted(play.score, 'point')}", body, [buttons], picture=picture)


async def summary(job: Job, week: Week, person: str) -> Screen:
    totals = await challenge.totals(job.connection, week)
    total = next(total for total in totals if total.person == person)
    dealt = await challenge.hands_of(job.connection, week, person)
    ends = await ends_at(job, week)
    body: list[Item] = [
        (
            "That is all five: ",
            bold(counted(total.score, "point")),
            f", {screens.position(total, len(totals))} so far.",
        ),
        (screens.share_line(week, dealt, total),),
        note("That line spoils nothing. You see the best plays when the week ends ", Time(ends), "."),
    ]
    buttons = [
        button("Share", "share", week.server, week.day, "primary"),
        button("Standings", "week", week.server),
        button("Practice hand", "practice", week.server),
    ]
    return Screen("You have played this week's challenge", body, [buttons])


def _title(open_table: Challenge) -> str:
    number = number_of(open_table)
    return "Practice hand" if number == PRACTICE else f"Challenge hand {number} of {WORDS_A_WEEK}"
