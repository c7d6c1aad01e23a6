from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MOST_FILES = 20


@pytest.mark.parametrize("top", ["adapters", "benchmarks", "bot", "games", "scripts", "tests"])
def test_no_folder_has_too_many_python_files_to_take_in(top):
    sizes = Counter(str(file.parent.relative_to(ROOT)) for file in (ROOT / top).rglob("*.py"))
    assert sizes
    assert {folder: size for folder, size in sizes.items() if size > MOST_FILES} == {}
