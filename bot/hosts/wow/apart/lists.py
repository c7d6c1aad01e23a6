"""The cards and lists of private rounds, as they are stored."""

from collections.abc import Sequence
from random import Random

from msgspec import json

from bot.for_games import Edition, Item, Job, Lexicon, Round, lexicon_of, own_or_standard, secret, shown
from bot.hosts.wow.review import reviewed
from bot.hosts.wow.rounds import cards
from games.wow.cards import Decks, Flip, decks_of
from games.wow.deal import deal
from games.wow.judge import Judge, Verdict
from games.wow.review import review


async def secret_cards(job: Job, edition: Edition, decks: Decks, rounds: int) -> tuple[str, ...]:
    lexicon = await lexicon_of(job, edition)
    random = Random(secret(job.services.new_seed, f"{edition.contest} {edition.number}"))
    decks = own_or_standard(decks, decks_of, lexicon.language)
    flips = deal(decks, rounds, random, lambda flip: len(Judge(lexicon, flip).familiar()))
    return tuple(f"{flip.first} {flip.last}" for flip in flips)


def flip_of(stored: str) -> Flip:
    return Flip(*stored.split())


def words_of(played: Round) -> list[Verdict]:
    """The words that counted, in the order typed."""
    return json.decode(played.play, type=list[Verdict]) if played.play else []


def round_facts(played: Round, lexicon: Lexicon) -> list[str]:
    return [cards(flip_of(played.cards)), ", ".join(shown(each.word, lexicon) for each in words_of(played))]


def review_of(rounds: Sequence[Round], lexicon: Lexicon) -> list[Item]:
    return reviewed(
        [
            review(Judge(lexicon, flip_of(each.cards)), [found.word for found in words_of(each)])
            for each in rounds
        ]
    )
