import pytest
from msgspec.structs import replace

from games.common import Level, Phase, PhaseKind, Refusal, Score
from games.woker import (
    Bet,
    Event,
    Exchange,
    Happening,
    Leave,
    Move,
    NewWeek,
    Options,
    Return,
    Seat,
    Stage,
    TimeUp,
    Variant,
    Write,
    apply,
    coach,
    outcome,
    phase,
    start,
    start_given,
    view,
)
from games.words.wordlist import Part
from tests.games.leaders import leaders

ANN, BOB, CY = (Seat((name,)) for name in ("ann", "bob", "cy"))
BETTING = Options(betting=True)


def write(player, text, message="1", at=0):
    return Write(player, Part(message, 0, at, tuple(text.split())))


@pytest.fixture
def run(lexicon):
    def run(state, *actions):
        for action in actions:
            state = apply(state, action, lexicon)
        return state

    return run


@pytest.fixture
def deal(lexicon):
    """Starts a game, and puts the given cards in the first seats' hands."""

    def deal(seats, options, *hands):
        state = start(seats, options, 1, lexicon)
        for seat, cards in enumerate(hands):
            state = replace(
                state, hand=state.hand.with_holding(seat, replace(state.hand.holdings[seat], down=cards))
            )
        return state

    return deal


def test_a_tally_hand_from_deal_to_deal(deal, run):
    state = deal([ANN, BOB], Options(seconds=90), "planetsox", "cat?zqvii")
    assert phase(state) == Phase(state.step, PhaseKind.TURN, 30, ("ann", "bob"))
    kept = run(state, Exchange("ann"))
    assert phase(kept) == Phase(state.step, PhaseKind.TURN, 30, ("bob",))
    state = run(kept, TimeUp(), write("ann", "planets ox"), write("bob", "cat zzz"))
    assert phase(state) == Phase(kept.step + 1, PhaseKind.WRITING, 90, ("ann", "bob"))
    assert view(state, "bob").own.play.refused[0].word == "zzz"
    state = run(state, TimeUp())
    assert phase(state).kind is PhaseKind.BREAK
    hands = view(state, None).showdown.hands
    assert [(hand.cards, hand.play.score, hand.play.refused) for hand in hands] == [
        ("planetsox", 19, ()),
        ("cat?zqvii", -12, ()),
    ]
    second = view(run(state, TimeUp()), None)
    assert (second.number, second.dealer, [seat.total for seat in second.seats]) == (2, 1, [19, -12])


@pytest.mark.parametrize(
    ("variant", "rounds"),
    [
        (Variant.DRAW, [(9, 0, 0), (9, 0, 0)]),
        (Variant.STUD, [(4, 1, 0), (4, 2, 0), (4, 3, 0), (4, 4, 0), (5, 4, 0)]),
        (Variant.HOLDEM, [(5, 0, 0), (5, 0, 4)]),
    ],
)
def test_the_cards_out_at_each_betting_round(deal, run, variant, rounds):
    state, seen = deal([ANN, BOB], Options(variant, betting=True)), []
    while (public := view(state, None)).stage is not Stage.WRITING:
        if public.stage is Stage.BETTING and phase(state).players == ("bob",):
            seen.append((public.seats[0].hidden, len(public.seats[0].up), len(public.community)))
        state = run(state, TimeUp())
    assert seen == rounds


@pytest.mark.parametrize(("variant", "cards", "swaps"), [(Variant.JUNIOR_6, 6, 3), (Variant.JUNIOR_9, 9, 5)])
def test_junior_waits_and_is_unranked(deal, run, variant, cards, swaps):
    state = deal([ANN], Options(variant))
    own = view(state, "ann").own
    assert (len(own.cards), own.may_exchange) == (cards, swaps)
    assert phase(run(state, TimeUp())).seconds == 300
    assert not outcome(state).ranked


def test_an_exchange_replaces_cards_and_tells_the_table_only_how_many(deal, run):
    state = run(deal([ANN, BOB], Options(), "planetsqv"), Exchange("ann", "Q, V"))
    own = view(state, "ann").own
    assert (own.cards[:7], len(own.cards), own.discards, own.may_exchange) == ("planets", 9, "qv", 0)
    assert view(state, None).news == (Event(Happening.EXCHANGE, 0, 2),)


@pytest.mark.parametrize(
    ("options", "actions", "reason"),
    [
        (Options(), [Exchange("ann", "planet")], "up to 5 cards, and that is 6"),
        (Options(), [Exchange("ann", "qq")], "too few of Q to exchange"),
        (Options(), [Exchange("ann"), Exchange("ann", "q")], "one exchange"),
        (Options(), [Exchange("dee")], "no seat"),
        (Options(), [Return("dee")], "no seat"),
        (Options(), [write("ann", "planets")], "time to exchange"),
        (Options(), [Bet("ann", Move.CHECK)], "no betting"),
        (Options(), [Leave("ann"), Exchange("ann")], "You have left"),
        (Options(), [TimeUp(), TimeUp(), write("ann", "planets")], "hand is over"),
        (Options(hands=1), [TimeUp()] * 4, "game is over"),
        (BETTING, [Bet("ann", Move.CHECK)], "not your turn"),
        (BETTING, [Bet("bob", Move.FOLD), TimeUp(), TimeUp(), Exchange("bob")], "have folded"),
    ],
)
def test_a_refusal_says_why(deal, run, options, actions, reason):
    with pytest.raises(Refusal, match=reason):
        run(deal([ANN, BOB, CY], options, "planetsqv"), *actions)


@pytest.mark.parametrize(
    ("seats", "options", "reason"),
    [
        ([], Options(), "Nobody has joined"),
        ([ANN], BETTING, "two seats"),
        ([Seat((str(number),)) for number in range(9)], Options(), "room for 8"),
        ([Seat(("a", "b", "c"))], Options(), "team of two"),
        ([ANN, ANN], Options(), "two seats"),
        ([ANN], Options(hands=11), "1 to 10 hands"),
        ([ANN], Options(seconds=59), "60 to 300 seconds"),
        ([ANN, BOB], Options(Variant.JUNIOR_9, betting=True), "no betting"),
    ],
)
def test_a_game_that_cannot_start(deal, seats, options, reason):
    with pytest.raises(Refusal, match=reason):
        deal(seats, options)


def test_an_edit_replaces_its_words(deal, run):
    state = run(
        deal([ANN], Options(), "planetsox"), TimeUp(), write("ann", "planets"), write("ann", "ox", at=1)
    )
    assert [word.word for word in view(state, "ann").own.play.words] == ["ox"]


def test_partners_share_a_hand_and_the_win(deal, run):
    state = run(deal([Seat(("ann", "dee")), BOB], Options(hands=1), "planetsox"), Exchange("dee"))
    assert phase(state).players == ("bob",)
    state = run(state, TimeUp(), write("ann", "planets"), write("dee", "ox"), TimeUp(), TimeUp())
    assert outcome(state).scores[:2] == (
        Score("ann", 19, 19, (19,), "ann"),
        Score("dee", 19, 19, (19,), "ann"),
    )
    assert leaders(outcome(state)) == ("ann", "dee")


def test_tied_totals_share_the_win(deal, run):
    state = run(
        deal([ANN, BOB, CY], Options(hands=1), "planetsox", "planetsox", "qzjxkkvvw"), TimeUp(), TimeUp()
    )
    assert leaders(outcome(state)) == ("ann", "bob")


def test_a_stopped_game_has_a_winner_only_from_halfway(deal, run):
    state = run(deal([ANN], Options(Variant.STUD, hands=4)), TimeUp())
    assert (outcome(state).rounds, outcome(state).past_halfway) == (1, False)
    assert outcome(run(state, TimeUp(), TimeUp())).past_halfway


def test_coming_back_keeps_the_cards_and_missing_a_hand_dodges_no_loss(deal, run):
    state = deal([ANN, BOB], Options(Variant.STUD))
    assert view(run(state, Leave("bob"), Return("bob")), "bob") == view(run(state, Return("bob")), "bob")
    state = run(state, TimeUp(), Leave("bob"), TimeUp())
    assert (phase(state).players, view(state, "bob").own.cards) == (("ann",), "")
    ann, bob = run(state, TimeUp()).sheet[1]
    assert ann == bob < 0
    assert view(run(state, Return("bob"), TimeUp()), None).seats[1].scores[1] < 0


def test_silence_folds_to_a_bet_and_a_hand_won_by_folds_is_not_shown(deal, run):
    public = view(run(deal([ANN, BOB], BETTING), Bet("bob", Move.RAISE, 20), TimeUp()), None)
    assert public.log[-2:] == (Event(Happening.BET, 1, 20), Event(Happening.FOLD, 0))
    assert (public.stage, public.showdown.hands) == (Stage.BREAK, ())
    assert [seat.chips for seat in public.seats] == [195, 205]


def test_an_absent_seat_antes_and_folds(deal, run):
    state = run(deal([ANN, BOB], BETTING), Leave("bob"), TimeUp(), Bet("ann", Move.CHECK))
    assert state.chips == (210, 190)


def test_an_all_in_hand_stays_live_and_the_last_seat_with_chips_wins(deal, run):
    state = deal([ANN, BOB], BETTING, "quizzed?x", "wokeriiii")
    state = run(
        state, Bet("bob", Move.ALL_IN), Bet("ann", Move.CALL), TimeUp(), write("bob", "woker"), Leave("bob")
    )
    state = run(state, write("ann", "quizzed ox"), TimeUp(), Return("bob"), TimeUp())
    assert (phase(state).kind, state.chips) == (PhaseKind.OVER, (0, 400))
    assert leaders(outcome(state)) == ("bob",)
    assert [(score.points, score.bust) for score in outcome(state).scores][1] == (22, False)
    assert outcome(state).scores[0].bust


def test_a_hand_keeps_the_weekly_words_that_it_was_dealt_under(lexicon, run):
    state = run(start([ANN], Options(Variant.STUD), 1, lexicon, ["old"]), NewWeek(("new",)))
    assert view(state, None).weekly == ("old",)
    assert view(run(state, TimeUp(), TimeUp()), None).weekly == ("new",)


def test_the_coach_speaks_only_after_the_hand(deal, run, lexicon):
    state = run(deal([ANN], Options(), "wokertans"), TimeUp())
    assert coach(state, "ann", lexicon) is None
    assert coach(run(state, TimeUp()), "ann", lexicon).score == 28
    assert coach(run(state, TimeUp()), "dee", lexicon) is None
    assert coach(run(state, TimeUp(), TimeUp()), "ann", lexicon) is None


def test_a_given_hand_goes_straight_to_words_and_then_ends(lexicon, run):
    state = start_given("ann", "planetsox", lexicon, ["planets"])
    assert phase(state) == Phase(state.step, PhaseKind.WRITING, 60, ("ann",))
    state = run(state, write("ann", "planets ox"), TimeUp())
    assert (phase(state).kind, outcome(state).scores) == (
        PhaseKind.OVER,
        (Score("ann", 27, 27, (27,), "ann"),),
    )
    assert not outcome(state).ranked


def test_a_computer_is_never_waited_for(deal):
    state = deal([ANN, Seat(("robo",), Level.HARD)], Options())
    assert phase(state).players == ("ann",)
    assert view(state, None).log[-1].what is Happening.EXCHANGE
