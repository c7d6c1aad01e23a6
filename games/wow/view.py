"""What one person may see. Screens are built from this alone."""

from collections.abc import Collection

from msgspec import Struct

from games.words.lexicon import Lexicon
from games.words.wordlist import WordList
from games.wow import appeals
from games.wow.cards import Flip
from games.wow.judge import Verdict
from games.wow.lesson import Example, Lesson, example, lesson
from games.wow.reveal import Reading
from games.wow.standings import first_home, is_last_round
from games.wow.state import Appeal, Options, Player, State


class OwnList(Struct, frozen=True):
    """All that a receipt shows."""

    flip: Flip
    verdicts: list[Verdict]
    written: WordList
    appealable: list[str]
    appealed: list[str]
    likelier: dict[str, str]  # From a very rare word to the common one that was probably meant.


class View(Struct, frozen=True):
    options: Options
    number: int
    flip: Flip
    players: tuple[Player, ...]
    order: tuple[str, ...]  # Those in this round, starting with its first reader.
    totals: dict[str, int]
    sheet: tuple[dict[str, int], ...]
    readings: tuple[Reading, ...]  # Of the last revealed round.
    revealed: bool
    last_round: bool
    home: str | None
    appeals: tuple[Appeal, ...]  # Once the round is revealed.
    may_appeal: bool  # Once the round is revealed, whether anyone has an entry to appeal.
    own: OwnList | None
    example: Example | None  # For the first round, and for a viewer who has yet to write.
    lesson: Lesson | None  # For the channel, once the round is revealed.


def view(state: State, viewer: str | None, lexicon: Lexicon, *, with_example: bool = True) -> View:
    """With no viewer, what the whole channel may see."""
    own = None
    if viewer is not None and viewer in state.lists and not state.player(viewer).away:
        own = own_list(state, viewer, lexicon)
    has_played = bool(own and own.verdicts) or any(
        viewer is None or viewer in points for points in state.sheet
    )
    return View(
        options=state.options,
        number=state.number,
        flip=state.flip,
        players=state.players,
        order=tuple(state.lists),
        totals={player.id: state.total(player.id) for player in state.players},
        sheet=state.sheet,
        readings=state.readings,
        revealed=state.revealed,
        last_round=is_last_round(state),
        home=first_home(state),
        appeals=state.appeals if state.revealed else (),
        may_appeal=state.revealed
        and any(own_list(state, player, lexicon, latest=()).appealable for player in state.lists),
        own=own,
        example=example(state, lexicon) if with_example and not has_played else None,
        lesson=lesson(state, lexicon) if state.revealed and viewer is None else None,
    )


def own_list(state: State, player: str, lexicon: Lexicon, latest: Collection[str] | None = None) -> OwnList:
    """With `latest`, a likelier word is sought only for those entries."""
    words, judge = state.lists[player], state.judge(lexicon)
    verdicts = judge.verdicts(words.entries, state.agreed())
    candidates = appeals.candidates(state, player, judge, verdicts)
    typed = {verdict.word: None for verdict in verdicts}
    sought = typed if latest is None else [word for word in latest if word in typed]
    return OwnList(
        flip=judge.flip,
        verdicts=verdicts,
        written=words,
        appealable=candidates if candidates and not appeals.bar(state, player) else [],
        appealed=[appeal.entry for appeal in state.appeals if appeal.player == player],
        likelier={word: meant for word in sought if (meant := judge.likelier(word)) and meant not in typed},
    )
