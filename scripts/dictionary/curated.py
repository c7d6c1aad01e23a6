"""Reads the project's own lists, which are model-labelled."""

from pathlib import Path

LISTS = Path(__file__).parent / "lists"


def rows(pattern: str, folder: Path = LISTS) -> list[list[str]]:
    """The words on each line of the lists that match, without comments."""
    lines = (
        line
        for path in sorted(folder.glob(f"{pattern}.txt"))
        for line in path.read_text("utf-8").splitlines()
    )
    return [row for line in lines if (row := line.partition("#")[0].split())]


def families(pattern: str) -> list[list[str]]:
    return [[word.rstrip("*") for word in row] for row in rows(pattern)]


def listed(pattern: str) -> set[str]:
    return {word for family in families(pattern) for word in family}


def starred(pattern: str) -> set[str]:
    """The words marked as everyday enough to be familiar."""
    return {word.rstrip("*") for row in rows(pattern) for word in row if word.endswith("*")}
