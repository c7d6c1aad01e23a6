"""The command line's entry point. Every search process imports this file again, so it imports little."""

import atexit
import gc
import logging
import sys

from adapters.terminal.escapes import printable
from games.common import Refusal
lazy from adapters.cli.chat import serve_if_asked
lazy from adapters.cli.commands import app

__version__ = "0.3.0"  # Here and not in the package's metadata, since a Procfile host runs the bare source.
_INTERRUPTED = 130


def main() -> None:
    # Libraries and the dictionary leave no garbage, and looking for it would slow every start and exit.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    for package in ("adapters", "bot"):
        logging.getLogger(package).setLevel(logging.INFO)
    try:
        if not serve_if_asked(sys.argv[1:]):
            app(prog_name="wordparlor")
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except (Refusal, OSError) as problem:
        sys.exit(f"wordparlor: {printable(str(problem))}")
