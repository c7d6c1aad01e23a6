import pytest

from games.words.load import load_lexicon


@pytest.fixture(scope="session")
def lexicon():
    return load_lexicon()
