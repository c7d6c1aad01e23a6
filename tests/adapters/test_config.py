import pytest

from adapters.config import load_settings
from games.common import Refusal

CONFIG = """\
# The café’s own deck
[wow]
first_cards = ["S", "t"]
last_cards = ["K/W", "3", 4]

[words]
allow = ["Café"]
"""


@pytest.fixture
def load(tmp_path):
    def loaded(data):
        path = tmp_path / "own.toml"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return load_settings(path)

    return loaded


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", " \t\n"])
def test_it_reads_the_same_however_an_editor_saved_it(load, encoding, newline):
    settings = load(CONFIG.replace("\n", newline).encode(encoding))
    assert settings.wow.decks.first == ("s", "t")
    assert settings.wow.decks.last == ("kw", "3", "4")
    assert settings.words.allow == ["cafe"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[wwo]", "Did you mean [wow]?"),
        ("[Discord]", "Did you mean [discord]?"),
        ('[wow]\nfirst_card = ["S"]', "Did you mean first_cards under [wow]?"),
        ('first_cards = ["S"]', "first_cards is not under a [section]"),
        ('[wow]\nallow = ["cat"]', "Did you mean allow under [words]?"),
        ("[wow]\nfirst_cards = [“S”]", "Use straight quotes"),
        ('[wow\nfirst_cards = ["S"]', "line 1"),
        ('[wow]\nfirst_cards = "S"', "first_cards"),
        ("[wow]\nfirst_cards = []", "first_cards under [wow] needs at least one card"),
        ('[wow]\nfirst_cards = ["3"]', "first_cards under [wow] has the card '3'"),
        ('[woker]\ncards = ["E 14"]', "cards under [woker]"),
        ("[wrummy]\ngreen = { E = 12 }", "under [wrummy]"),
        ('[words]\nallow = ["ice cream"]', "'ice cream' under [words]"),
        ('[slack]\nport = "http"', "port under [slack]"),
    ],
)
def test_each_mistake_gets_one_line_with_the_file_and_the_cause(load, text, cause):
    with pytest.raises(Refusal) as refused:
        load(text)
    (line,) = str(refused.value).splitlines()
    assert "own.toml" in line
    assert cause in line


@pytest.mark.parametrize("text", ["[discord]\ntoken = hunter2", '[discord]\ntokn = "hunter2"'])
def test_a_mistake_never_repeats_a_token(load, text):
    with pytest.raises(Refusal) as refused:
        load(text)
    assert "hunter2" not in str(refused.value)


def test_the_environment_wins_even_with_pasted_quotes(load, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", '"from-outside"\r\n')
    assert load('[discord]\ntoken = "from-the-file"').discord.token == "from-outside"


def test_only_a_file_that_was_asked_for_must_exist(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load_settings(None).database.url == "sqlite:///wordparlor.db"
    with pytest.raises(Refusal, match=r"Cannot read .*gone\.toml"):
        load_settings(tmp_path / "gone.toml")
