"""A process's memory in MB, as Linux counts it."""

import re
from pathlib import Path


def memory(pid: int | str = "self", *, peak: bool = False) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(rf"{'VmHWM' if peak else 'VmRSS'}:\s*(\d+)", status)[0]) * 1024 / 1e6
