import re
import shlex
import tomllib
from configparser import ConfigParser
from pathlib import Path

import msgspec
import pytest

from adapters.config import ENVIRONMENT, AllSettings, load_settings
from adapters.serving import NEEDS_A_PERSON
from adapters.upkeep.hosting import check_disk, own_platforms
from games import woker, wrummy
from games.common import Refusal
from games.wow.cards import STANDARD_DECKS

ROOT = Path(__file__).parents[3]
DISCORD = {"DISCORD_TOKEN": "t"}
SOCKET = {"SLACK_BOT_TOKEN": "xoxb-1", "SLACK_APP_TOKEN": "xapp-1"}
HTTP = {"SLACK_BOT_TOKEN": "xoxb-1", "SLACK_SIGNING_SECRET": "s"}
OAUTH = {"SLACK_CLIENT_ID": "1", "SLACK_CLIENT_SECRET": "c", "SLACK_SIGNING_SECRET": "s"}


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(text="", **variables):
        monkeypatch.chdir(tmp_path)
        Path("config.toml").write_text(text)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return load_settings(None)

    return load


def test_the_example_as_it_stands_changes_nothing():
    assert load_settings(ROOT / "config.example.toml") == AllSettings()


def test_the_example_with_its_comments_lifted_has_every_setting_and_the_standard_decks(load):
    text = re.sub("(?m)^# ", "", (ROOT / "config.example.toml").read_text())
    settings = load(text)
    assert (settings.wow.decks, settings.woker.deck) == (STANDARD_DECKS, woker.STANDARD_DECK)
    assert settings.wrummy.deck == wrummy.STANDARD_DECK
    every = {section: {*keys} for section, keys in msgspec.to_builtins(AllSettings()).items()}
    assert {section: {*keys} for section, keys in tomllib.loads(text).items()} == every


@pytest.mark.parametrize("page", ["config.example.toml", "docs/configuration.md"])
def test_every_variable_is_described(page):
    assert {*ENVIRONMENT} <= {*re.findall(r"\w+", (ROOT / page).read_text())}


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('[woker]\ncards = ["E 14"]', "cards under [woker]: 'E 14' is not a WOKER card."),
        ('[woker]\ncards = ["E 14 1"]', "cards under [woker]: A WOKER deck needs at least 28 cards"),
        ("[wrummy]\ngreen = {E = 12}", "green, orange, blue and wilds under [wrummy]: A Wrummy deck has 108"),
        ("[wrummy]\nwilds = 6", "[wrummy] needs green, orange and blue too."),
        ("[slack]\nport = 70000", "port under [slack] must be a port: a whole number up to 65535."),
        ("[monitor]\nport = true", "port under [monitor] must be a port"),
        (
            "[monitor]\nprot = 1",
            "there is no setting prot under [monitor]. Did you mean port under [monitor]?",
        ),
        ('[run]\nlog_format = "xml"', "log_format under [run] must be auto, json or text."),
        ('[database]\nurl = "games.db"', "url under [database] must name an SQLite file"),
    ],
)
def test_a_mistake_in_the_file_is_one_line_that_names_the_setting(load, text, line):
    with pytest.raises(Refusal, match=rf"\Aconfig.toml: {re.escape(line)}.*\Z"):
        load(text)


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("PORT", "http"),
        ("PORT", "-1"),
        ("WORDPARLOR_MONITOR_PORT", "65536"),
        ("WORDPARLOR_ROLE", "both"),
        ("DATABASE_URL", "mysql://ann:hunter2@db/games"),
        ("DATABASE_URL", "postgres://ann:hunter2@db:port/games"),
        *(("DATABASE_URL", f"postgres://ann:hunter2{mark}x@db/games") for mark in "@/?#["),
    ],
)
def test_a_mistake_in_the_environment_names_the_variable_and_repeats_no_password(load, variable, value):
    with pytest.raises(Refusal, match=rf"\A{variable} .*\Z") as refused:
        load(**{variable: value})
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    "url",
    [
        "postgres://ann:p%40ss:w!rd@db.example:5432/games?sslmode=require",
        "postgresql+asyncpg://ann@[::1]:5432,other/games",
        "postgresql:///games?host=/run/postgresql",
        "sqlite:////var/lib/word parlor/games.db",
    ],
)
def test_real_database_urls_are_taken(load, url):
    assert load(DATABASE_URL=f' "{url}"\n').database.url == url


@pytest.mark.parametrize(
    ("variables", "served"),
    [
        (DISCORD, {"worker": ["discord"], "web": "web=0 worker=1"}),
        (DISCORD | SOCKET, {"worker": ["discord", "slack"], "web": "web=0 worker=1"}),
        (HTTP | SOCKET, {"worker": ["slack"], "web": "web=0 worker=1"}),
        (DISCORD | HTTP, {"worker": ["discord"], "web": ["slack"]}),
        (OAUTH | SOCKET, {"worker": "worker=0 web=1", "web": ["slack"]}),
    ],
)
def test_the_procfile_serves_each_platform_once(load, variables, served):
    found = {}
    for line in (ROOT / "Procfile").read_text().splitlines():
        process, _env, role, *command = shlex.split(line)
        assert command == ["python", "-m", "adapters.cli", "run"]
        try:
            found[process[:-1]] = own_platforms(load(**variables, **dict([role.split("=")]), PORT="5000"))
        except Refusal as refusal:
            found[process[:-1]] = re.search(r"ps:scale (.*)\)", str(refusal))[1]
    assert found == served


def test_any_slack_setting_but_its_address_asks_for_slack(load):
    assert own_platforms(load(PORT="5000")) == []
    assert own_platforms(load(SLACK_APP_TOKEN="xapp-1", **DISCORD)) == ["discord", "slack"]


def test_only_a_web_process_listens_beyond_the_loopback_unasked(load):
    assert load().slack.host == "127.0.0.1"
    web = load(WORDPARLOR_ROLE="Web")
    assert (web.slack.host, web.monitor.host, web.monitor.port) == ("", "127.0.0.1", None)


@pytest.mark.parametrize(
    ("variable", "line"),
    [("DYNO", "addons:create heroku-postgresql"), ("RENDER", "a mounted volume")],
)
def test_sqlite_is_refused_where_the_disk_is_wiped(load, monkeypatch, variable, line):
    monkeypatch.setattr(Path, "is_mount", lambda folder: folder in (Path("/"), Path("/data")))
    with pytest.raises(Refusal, match=line):
        check_disk(load(**{variable: "1"}))
    check_disk(load(DATABASE_URL="postgres://db/games"))
    if variable == "RENDER":
        check_disk(load(DATABASE_URL="sqlite:////data/games.db"))


def test_the_systemd_unit_does_not_restart_after_a_refused_login():
    unit = ConfigParser(interpolation=None)
    unit.read(ROOT / "deploy/wordparlor.service")
    assert unit["Service"].getint("RestartPreventExitStatus") == NEEDS_A_PERSON == 78
