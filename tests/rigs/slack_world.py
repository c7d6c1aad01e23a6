"""What the stand-in for Slack holds: workspaces, with their people, channels and messages."""

from dataclasses import dataclass, field
from itertools import count

from tests.rigs.slack_blocks import NAMES

_numbers = count(1)


def new_id(prefix):
    return f"{prefix}{next(_numbers):08d}"


class No(Exception):
    """An answer with `ok: false`."""


@dataclass(eq=False)
class User:
    team: Team
    name: str
    admin: bool = False
    guest: bool = False
    deactivated: bool = False
    tz: str = "UTC"
    id: str = field(default_factory=lambda: new_id("U"))
    home: Shown | None = None
    modal: dict | None = None

    def seen_from(self, team):
        """The user object. Another organisation's has no time zone."""
        names = {"name": self.name.lower(), "profile": {"display_name": self.name, "real_name": self.name}}
        roles = {"is_admin": self.admin, "is_restricted": self.guest, "deleted": self.deactivated}
        own = {"tz": self.tz} if team is self.team else {"is_stranger": False}
        return names | roles | own | {"id": self.id, "team_id": self.team.id}

    def __post_init__(self):
        self.dm = Channel(self.team, new_id("D"), owner=self)
        NAMES[self.id] = self.name


@dataclass(eq=False)
class Channel:
    team: Team
    id: str
    owner: User | None = None  # Whose DM with the bot this is.
    refusal: str | None = None  # What a post to it gets, such as not_in_channel.
    messages: dict = field(default_factory=dict)  # By ts, as history gives them.
    last_stamp: int = 0

    def __post_init__(self):
        self.team.channels[self.id] = self

    def stamp(self, now):
        self.last_stamp = max(self.last_stamp + 1, round(now * 1e6))
        return f"{self.last_stamp // 10**6}.{self.last_stamp % 10**6:06d}"


@dataclass(eq=False)
class Shown:
    """Something of the bot's that a person can see: a message, a private one, or a Home tab."""

    blocks: list
    viewer: User | None  # None: everyone in the channel.
    channel: Channel | None = None
    ts: str | None = None
    thread: str | None = None
    ephemeral: bool = False
    file: tuple[str, str] | None = None  # The name and text of a file that is a message of its own.


class Team:
    def __init__(self, name):
        self.id, self.name = new_id("T"), name
        self.bot_user, self.token = new_id("U"), new_id("xoxb-")
        self.users, self.groups, self.channels = {}, {}, {}
        self.channel = self.new_channel()
        self.shown = []  # In the order of their last change.
        self.files = {}  # The name of each, or None until its upload is complete.
        self.scheduled = {}  # The channel of each scheduled message.

    def new_channel(self, refusal=None):
        return Channel(self, new_id("C"), refusal=refusal)

    def user(self, name):
        """People exist once named."""
        if name.casefold() not in self.users:
            self.users[name.casefold()] = User(self, name)
        return self.users[name.casefold()]

    def new_group(self, handle):
        self.groups[handle] = group = new_id("S")
        NAMES[group] = handle

    def user_with(self, user_id):
        user = next((user for user in self.users.values() if user.id == user_id), None)
        if user is None:
            raise No("user_not_found")
        return user

    def visible(self, user):
        """Newest first."""
        return [shown for shown in reversed(self.shown) if shown.viewer in (None, user)]

    def delete(self, shown):
        self.shown.remove(shown)
        del shown.channel.messages[shown.ts]
