import pytest

from adapters.config import load_settings, misspelt_variables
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
    assert settings.words.allow == ["café"]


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
        ('[wow]\nfirst_cards = "S"', "first_cards under [wow] must be a list of cards"),
        ("[slack]\nclient_id = 123.450", "client_id under [slack] must be text in quotes"),
        ('[words]\nallow = "cat"', "allow under [words] must be a list of texts"),
        ("[woker]\ncards = [1]", "cards under [woker] must be a list of texts"),
        ('[wrummy]\nwilds = "few"', "wilds under [wrummy] must be a whole number"),
        ('[wrummy]\nblue = ["Q"]', "blue under [wrummy] must be letters and their counts"),
        ("[[wow]]", "Write [wow] on a line of its own"),
        ('DISCORD_TOKEN = "t"', "write token under [discord]"),
        ('[slack]\nslack_app_token = "t"', "write app_token under [slack]"),
        ("[discord]\ntoken = abc", "Text goes in quotes"),
        ('[slack]\nmoderators = ["U012AB3CD", "@walter"]', "takes member ids"),
        ('[database]\nurl = "sqlite:///games.db?mode=rw"', "takes no options"),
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


def test_spaces_pasted_from_a_web_page_are_spaces(load):
    assert load("[slack]\nport\xa0=\xa08080").slack.port == 8080


def test_member_ids_are_taken_as_they_are_pasted(load):
    assert len(load('[slack]\nmoderators = ["U012AB3CD", "@u012ab3cd", "WABCDEFGH"]').slack.moderators) == 3


@pytest.mark.parametrize(
    ("variables", "warnings"),
    [
        (["DISCORD_BOT_TOKEN"], ["DISCORD_BOT_TOKEN is set, but is not read. Did you mean DISCORD_TOKEN?"]),
        (["DATABASE_URI"], ["DATABASE_URI is set, but is not read. Did you mean DATABASE_URL?"]),
        (["DISCORD_BOT_TOKEN", "DISCORD_TOKEN"], []),
        (["SLACK_BOT_TOKEN", "PORTS", "HOME"], []),
    ],
)
def test_a_variable_that_is_nearly_right_is_pointed_out(monkeypatch, variables, warnings):
    with monkeypatch.context() as patch:
        patch.setattr("os.environ", dict.fromkeys(variables, "secret"))
        found = misspelt_variables()
    assert found == warnings


def test_only_a_file_that_was_asked_for_must_exist(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load_settings(None).database.url == "sqlite:///wordparlor.db"
    with pytest.raises(Refusal, match=r"Cannot read .*gone\.toml"):
        load_settings(tmp_path / "gone.toml")
