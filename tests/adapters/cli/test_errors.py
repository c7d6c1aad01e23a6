import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from adapters.config import ENVIRONMENT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It needs /dev/full.")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("words >&-", "Cannot write the output: it is closed."),
        ("slack-manifest >/dev/full", "Cannot write the output: No space left on device."),
        ("--help >/dev/full", "No space left on device"),
        ("backup -", "Name a file."),
        ("run", "Did you mean DISCORD_TOKEN?"),
    ],
)
def test_a_failure_is_told_on_standard_error_without_a_traceback(tmp_path, line, cause):
    environment = {name: value for name, value in os.environ.items() if name not in ENVIRONMENT}
    ended = subprocess.run(
        f"{shlex.quote(sys.executable)} -m adapters.cli {line}",
        shell=True,
        cwd=tmp_path,
        env=environment | {"PYTHONPATH": str(Path(__file__).parents[3]), "DISCORD_BOT_TOKEN": "t"},
        capture_output=True,
        text=True,
    )
    assert (ended.returncode != 0, ended.stdout) == (True, "")
    assert cause in ended.stderr.splitlines()[0]
    assert "Traceback" not in ended.stderr
