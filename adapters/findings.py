"""What the checks of `wordparlor doctor` report."""

from collections.abc import AsyncIterator
from enum import StrEnum

PATIENCE_SECONDS = 6  # For each answer from a platform.


class Severity(StrEnum):
    OK = "ok"
    NOTE = "note"
    PROBLEM = "problem"


Finding = tuple[Severity, str]
Findings = AsyncIterator[Finding]  # A check may also end with a Refusal, which is a problem.


def out_of_reach(platform: str, error: Exception) -> Finding:
    reason = "no answer" if isinstance(error, TimeoutError) else type(error).__name__
    return (
        Severity.PROBLEM,
        f"Cannot reach {platform} ({reason}). Check the network and any HTTPS_PROXY, and try again.",
    )
