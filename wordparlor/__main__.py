"""Starts the program, for the `wordparlor` command and for `python -m wordparlor`.

The code is in three packages, `adapters`, `bot` and `games`, and other projects use those names too. So the
wheel keeps them inside this folder, where no other program sees them, and this launcher puts their folder
first on the path, so that this program sees no others. Search processes inherit that path.
"""

import sys
from pathlib import Path


def main() -> None:
    here = Path(__file__).resolve().parent
    installed = (here / "adapters").is_dir()  # In a checkout the three are beside this folder.
    sys.path.insert(0, str(here if installed else here.parent))
    from adapters import cli

    cli.main()


if __name__ == "__main__":
    main()
