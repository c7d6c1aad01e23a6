"""Rules of Discord that simcord leaves out. Both stand-ins answer their calls through these."""

import re
from collections import deque
from datetime import UTC, datetime
from email.utils import format_datetime

from simcord.backend import serializers
from simcord.backend.errors import BackendError

from tests.rigs.base import START


class DiscordsClock:
    """Stands in for simcord's clock, so that Discord keeps the host's time, or is `ahead` of it."""

    def __init__(self, clock):
        self._clock = clock
        self.ahead = 0.0

    @property
    def elapsed(self):
        return self.seconds() - START

    def seconds(self):
        return self._clock.now() + self.ahead

    def now(self):
        return datetime.fromtimestamp(self.seconds(), UTC)

    def header(self):
        return {"Date": format_datetime(self.now(), usegmt=True)}


class Rules:
    def __init__(self, backend):
        self._backend = backend
        self.entry_point = None  # The command that an app with an Activity has.
        self.dms_in_ten_seconds = None  # How many may be opened. Discord does not publish its figure.
        self.dms_refused = 0
        self.manages_threads = False
        self._dms_opened = deque()

    def answer(self, method, path, body):
        """Raises Discord's refusal of a call, or gives its answer. None leaves the call to simcord."""
        if (method, path) == ("POST", "/users/@me/channels"):
            self._open_dm()
        if (thread := re.fullmatch(r".*/messages/(\d+)/threads", path)) and int(
            thread[1]
        ) in self._backend.channels:
            raise BackendError(400, 160004, "A thread has already been created for this message")
        if one := re.fullmatch(r"(POST|DELETE) /applications/\d+/commands/?(\d*)", f"{method} {path}"):
            others = [each for each in self._backend.commands.get(None, {}).values() if each["id"] != one[2]]
            return self._add_command(body) if body else self._keep_commands(others)
        if removal := self._remove_thread(method, path, body):
            return removal
        if self.entry_point and path == f"/applications/{self._backend.application_id}/commands":
            if method == "PUT":
                self._overwrite_commands(body)
            return [*self._backend.commands.get(None, {}).values(), self.entry_point]
        return None

    def _add_command(self, command):
        held = self._backend.commands.get(None, {})
        [added] = self._backend.register_commands(None, [command])
        self._keep_commands([*held.values(), added])
        return added

    def _keep_commands(self, commands):
        self._backend.commands[None] = {(each["name"], each["type"]): each for each in commands}
        return {}

    def _remove_thread(self, method, path, body):
        """To delete a thread takes Manage Threads, but whoever started it may archive it."""
        named = re.fullmatch(r"/channels/(\d+)", path)
        thread = named and self._backend.channels.get(int(named[1]))
        if not (thread and thread.is_thread and thread.owner_id == self._backend.bot_user.id):
            return None
        if method == "DELETE":
            if not self.manages_threads:
                raise BackendError(403, 50013, "Missing Permissions")
            self._backend.channels.pop(thread.id)
            return {"id": str(thread.id)}
        if method == "PATCH" and body == {"archived": True}:
            thread.thread_metadata.archived = True
            return serializers.thread_payload(self._backend, thread)
        return None

    def _open_dm(self):
        now = self._backend.clock.seconds()
        while self._dms_opened and self._dms_opened[0] <= now - 10:
            self._dms_opened.popleft()
        if self.dms_in_ten_seconds is not None and len(self._dms_opened) >= self.dms_in_ten_seconds:
            self.dms_refused += 1
            raise BackendError(400, 40003, "You are opening direct messages too fast")
        self._dms_opened.append(now)

    def _overwrite_commands(self, commands):
        kept = next((command for command in commands if command["type"] == 4), None)
        if kept is None:
            raise BackendError(400, 50240, "You cannot remove this app's Entry Point command")
        self.entry_point = kept
        self._backend.register_commands(None, [command for command in commands if command is not kept])


class Buckets:
    """A rate limit for each kind of call in each channel, and the headers that describe it."""

    def __init__(self, clock):
        self._clock = clock
        self.size, self.seconds = 1000, 5  # A live channel is reported to take 5 messages in 5 seconds.
        self.exceeded = 0
        self._windows = {}

    def take(self, method, path):
        """Gives the headers, and for a call that is over the limit, how long it has to wait."""
        if not path.startswith("/channels/"):
            return {}, None
        key, now = (method, path.split("/")[2]), self._clock.seconds()
        ends, used = self._windows.get(key, (now, 0))
        if ends <= now:
            ends, used = now + self.seconds, 0
        self._windows[key] = ends, used + 1
        self.exceeded += used >= self.size
        headers = {
            "X-RateLimit-Bucket": f"channel-{method}",
            "X-RateLimit-Limit": str(self.size),
            "X-RateLimit-Remaining": str(max(self.size - used - 1, 0)),
            "X-RateLimit-Reset": f"{ends:.3f}",
            "X-RateLimit-Reset-After": f"{ends - now:.3f}",
        }
        return headers, ends - now if used >= self.size else None
