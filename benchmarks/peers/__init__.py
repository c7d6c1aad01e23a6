"""Runs the other modules of this package in the peers' own environment. Each takes and gives JSON."""

import json
import subprocess
import sys
import venv
from pathlib import Path
from typing import Any

_ROOT = Path(__file__).parents[2]
_PINS = _ROOT / "benchmarks" / "peers.txt"
_HOME = _ROOT / ".venv" / "peers"
_PYTHON = _HOME / ("Scripts" if sys.platform == "win32" else "bin") / "python"


def ask(module: str, given: object) -> Any:  # noqa: ANN401
    _install()
    command = [_PYTHON, "-m", f"benchmarks.peers.{module}"]
    return json.loads(subprocess.check_output(command, input=json.dumps(given), text=True, cwd=_ROOT))


def _install() -> None:
    installed, pins = _HOME / "installed", _PINS.read_text()
    if installed.exists() and installed.read_text() == pins:
        return
    print("Installing the peers.", file=sys.stderr)
    venv.create(_HOME, clear=True, with_pip=True)
    done = subprocess.run([_PYTHON, "-m", "pip", "install", "-r", _PINS], capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"The peers did not install:\n{done.stderr}")
    installed.write_text(pins)
