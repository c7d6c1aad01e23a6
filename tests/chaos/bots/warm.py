"""Imported once by the fork server, so that no worker spends its short life loading."""

import aiosqlite  # noqa: F401
import asyncpg  # noqa: F401
import sqlalchemy.dialects.postgresql.asyncpg
import sqlalchemy.dialects.sqlite.aiosqlite  # noqa: F401

import adapters.web.relay  # noqa: F401
import tests.chaos.bots.worker  # noqa: F401
from adapters.game_list import all_games
from adapters.settings import Settings
from bot.art import png
from bot.chat.picture import Card, Cards, Pile
from games import woker, wrummy
from games.wow import game
from games.wow.cards import STANDARD_DECKS
from games.wow.judge import Judge
from games.wow.state import Options, Player
from games.wow.view import view
from games.wrummy.vocabulary import accepted

_lexicon = Settings().words.lexicon()
all_games(Settings())
_lexicon.judge("zzzzz"), _lexicon.hides_slur("word"), _lexicon.define("word"), _lexicon.nearest("wordd")
wrummy.apply(wrummy.deal(0, lexicon=_lexicon), wrummy.Draw(), _lexicon)
accepted(_lexicon)
_round = game.start(Options(rounds=16), [Player("a")], None, STANDARD_DECKS, 0, _lexicon)
Judge(_lexicon, _round.flips[0]).intended()
view(game.apply(_round, game.TimeUp(), _lexicon), "a", _lexicon)
_hand = woker.start([woker.Seat(("a",)), woker.Seat(("b",))], woker.Options(), 0, _lexicon, ())
for _ in range(2):
    _hand = woker.apply(_hand, woker.TimeUp(), _lexicon)
woker.coach(_hand, "a", _lexicon)
png(Cards("", (Pile("", tuple(Card(letter, "plain", "1") for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ")),)))
