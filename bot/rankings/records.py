"""A server's records in one game: the best round, the longest word and the longest winning streak.

Each language has its own best round and longest word. A streak counts wins in any language.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.phrases import counted
from bot.storage.rankings import language_bests, profiles
from bot.storage.rankings.profiles import Profile
from games.words.language import DEFAULT, name_of
from games.words.lexicon import Lexicon


class Feat(NamedTuple):
    """What one person did in one game."""

    best: int
    longest_word: str


class Record(NamedTuple):
    figure: str  # One of `profiles.FIGURES`.
    holder: Profile
    language: str = DEFAULT

    def described(self, unit: str) -> str:
        holder, where = self.holder, in_language(self.language)
        return {
            "best": f"best {unit}{where}, {counted(holder.best, 'point')}",
            "letters": f"longest word{where}, {holder.longest_word}",
            "best_streak": f"longest streak, {counted(holder.best_streak, 'win')}",
        }[self.figure]


def in_language(code: str) -> str:
    return "" if code == DEFAULT else f" in {name_of(code)}"


def described_bests(unit: str, bests: Mapping[str, int]) -> list[str]:
    """Given someone's best round in each language."""
    in_order = sorted(bests, key=lambda code: (code != DEFAULT, code))
    return [f"best {unit}{in_language(code)} {bests[code]}" for code in in_order]


async def standing(connection: AsyncConnection, server: str, game: str) -> list[Record]:
    found = [Record(*each) for each in (await profiles.leaders(connection, server, game)).items()]
    for code in await language_bests.languages(connection, server, game):
        held = await language_bests.leaders(connection, server, game, code)
        found += [Record(figure, holder, code) for figure, holder in held.items()]
    return found


async def save(
    connection: AsyncConnection,
    server: str,
    game: str,
    lexicon: Lexicon,
    players: Sequence[Profile],
    feats: Mapping[str, Feat],
) -> list[Record]:
    """Saves these profiles, with each person's feat where it is their best. Gives the records that fell."""
    code, broken = lexicon.language.code, []
    if code == DEFAULT:
        for player in players:
            _add(player, feats[player.person], lexicon)
    else:
        kept = await language_bests.of(connection, server, game, code, list(feats))
        bests = [kept.get(player.person) or Profile(player.person, player.name) for player in players]
        for best in bests:
            _add(best, feats[best.person], lexicon)
        broken = _fallen(await language_bests.leaders(connection, server, game, code), bests, code)
        await language_bests.save(connection, server, game, code, bests)
    broken += _fallen(await profiles.leaders(connection, server, game), players, DEFAULT)
    await profiles.save(connection, server, game, players)
    return broken


def _add(profile: Profile, feat: Feat, lexicon: Lexicon) -> None:
    profile.best = max(profile.best, feat.best)
    if len(feat.longest_word) > profile.letters:
        profile.longest_word, profile.letters = lexicon.written(feat.longest_word), len(feat.longest_word)


def _fallen(before: Mapping[str, Profile], players: Sequence[Profile], code: str) -> list[Record]:
    """Given each record's former holder, the records that these players have beaten."""
    broken = []
    for figure, holder in before.items():
        best = max(players, key=lambda player: getattr(player, figure), default=holder)
        if getattr(best, figure) > getattr(holder, figure):
            broken.append(Record(figure, best, code))
    return broken
