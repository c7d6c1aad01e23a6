"""The command line's entry point. Every search process imports this file again, so it imports little."""

import atexit
import gc
import logging
import sys

from adapters.terminal.escapes import printable
from games.common import Refusal

__version__ = "0.3.0"  # Here and not in the package's metadata, since a Procfile host runs the bare source.


def main() -> None:
    # Libraries and the dictionary leave no garbage, and looking for it would slow every start and exit.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    from adapters.cli.commands import app

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    for package in ("adapters", "bot"):
        logging.getLogger(package).setLevel(logging.INFO)
    try:
        app(prog_name="wordparlor")
    except (Refusal, OSError) as problem:
        sys.exit(f"wordparlor: {printable(str(problem))}")
