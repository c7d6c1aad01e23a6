"""Writes what a benchmark printed into docs/figures.md, so that no figure there is typed."""

import os
import platform
import re
from datetime import UTC, datetime
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "figures.md"
_INTRODUCTION = """# Measured figures

`make figures` writes this page. Each part is the output of one run, against stand-ins for the platforms.
The methods are with [the benchmarks](../benchmarks/README.md) and [the chaos run](../tests/chaos/README.md),
and [Performance](performance.md) says what the figures mean for an installation.
"""


def record(name: str, command: str, output: str, page: Path = PAGE) -> None:
    """Replaces the part of that name, and leaves the others as they are."""
    text = page.read_text(encoding="utf-8") if page.exists() else ""
    parts = dict(re.findall(r"(?ms)^## (\S+)\n(.*?)(?=\n## |\Z)", text))
    machine = f"Python {platform.python_version()}, {os.cpu_count()} {platform.machine()} cores"
    parts[name] = f"\n`{command}`, {datetime.now(UTC):%Y-%m-%d}, {machine}.\n\n```\n{output.strip()}\n```\n"
    page.write_text(_INTRODUCTION + "".join(f"\n## {n}\n{parts[n]}" for n in sorted(parts)), encoding="utf-8")
