"""Runs the other modules of this package in the peers' own environments. Each takes and gives JSON."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

_ROOT = Path(__file__).parents[2]


def ask(module: str, given: object, pins: str = "peers", python: str = sys.executable) -> Any:  # noqa: ANN401
    """`pins` names a requirements file in this folder, and the environment that `python` makes from it."""
    command = [_environment(pins, python), "-m", f"benchmarks.peers.{module}"]
    return json.loads(subprocess.check_output(command, input=json.dumps(given), text=True, cwd=_ROOT))


def _environment(name: str, python: str) -> Path:
    home, pins = _ROOT / ".venv" / name, Path(__file__).with_name(f"{name}.txt")
    installed, own_python = home / "installed", home / "bin" / "python"
    if not installed.exists() or installed.read_text() != pins.read_text():
        print("Installing the peers.", file=sys.stderr)
        subprocess.run([python, "-m", "venv", "--clear", home], check=True)
        done = subprocess.run(
            [own_python, "-m", "pip", "install", "-r", pins], capture_output=True, text=True
        )
        if done.returncode:
            raise SystemExit(f"The peers did not install:\n{done.stderr}")
        installed.write_text(pins.read_text())
    return own_python
