"""The commands for Wrummy."""

from typing import Annotated

import typer

from adapters.cli.streams import write
from adapters.settings import Settings

_PLAYER = "Solver"


def walkthrough(
    context: typer.Context,
    seed: Annotated[int, typer.Option(min=0, max=2**62, help="The seed that play will be given.")],
) -> None:
    """Print a script that wins a seed's standard Wrummy deal."""
    from games.wrummy import deal

    settings: Settings = context.obj
    game = deal(seed, deck=settings.wrummy.deck, lexicon=settings.words.lexicon())
    write(f"# Run this with: wordparlor play --seed {seed} --script FILE")
    write(f"{_PLAYER}: /wrummy start anew")  # An earlier run may have left a game open.
    for line in game.proof:
        write(f"{_PLAYER} dm: {line}")
