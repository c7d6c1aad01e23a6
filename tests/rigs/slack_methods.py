"""The Web API's methods, as Slack documents them. Each takes the workspace and the arguments."""

import json

from tests.rigs import slack_blocks
from tests.rigs.slack_world import No, Shown, new_id

# The scope that each needs, and how many calls a minute a workspace may make (for posts, to one channel).
METHODS = {
    "auth.test": (None, 600),
    "blocks.validate": (None, 50),
    "chat.delete": ("chat:write", 50),
    "chat.postMessage": ("chat:write", 60),
    "chat.postEphemeral": ("chat:write", 100),
    "chat.update": ("chat:write", 50),
    "chat.scheduleMessage": ("chat:write", 50),
    "chat.deleteScheduledMessage": ("chat:write", 50),
    "chat.scheduledMessages.list": (None, 50),
    "conversations.open": ("im:write", 50),
    "conversations.history": ("im:history", 50),
    "conversations.replies": ("im:history", 50),
    "files.getUploadURLExternal": ("files:write", 100),
    "files.completeUploadExternal": ("files:write", 100),
    "files.delete": ("files:write", 50),
    "users.info": ("users:read", 100),
    "views.open": (None, 100),
    "views.publish": (None, 100),
}
BOT_ID = "B0001"


def _has_rich_text(blocks):
    return any(block["type"] == "rich_text" for block in blocks)


class Methods:
    def __init__(self, slack):
        self._slack = slack
        self._file_names = {}
        self._now = lambda: slack.clock.now()

    def call(self, method, team, arguments):
        return getattr(self, f"_{method.replace('.', '_').lower()}")(team, **arguments) or {}

    def check(self, team, flaws, blocks):
        if flaws:
            self._slack.breaches += flaws
            raise No("invalid_blocks")
        image = slack_blocks.image(blocks) or {}
        if "image_url" in image and not self._slack.fetched[image["image_url"]].startswith(b"\x89PNG"):
            raise No("invalid_blocks")

    def replace(self, shown, blocks):
        former, shown.blocks = shown.blocks, blocks
        self._slack.show(shown, former)
        if not shown.ephemeral:
            message = shown.channel.messages[shown.ts]
            message["edited"] = {"ts": shown.channel.stamp(self._now())}
            self._echo(shown.channel, {"subtype": "message_changed", "message": message})

    def _open(self, team, channel):
        dms = (user.dm for user in team.users.values() if user.id == channel)  # An outsider has none here.
        found = next(dms, None) if channel.startswith("U") else team.channels.get(channel)
        if found is None or found.refusal:
            raise No(found.refusal if found else "channel_not_found")
        return found

    def _echo(self, channel, event):
        """Slack tells an app of its own DMs too."""
        if channel.owner and self._slack.echoes:
            self._slack.spawn(self._slack.dm_event(channel, event))

    def _auth_test(self, team):
        bot = {"user": "wordparlor", "user_id": team.bot_user, "bot_id": BOT_ID}
        return bot | {"team": team.name, "team_id": team.id}

    def _chat_postmessage(self, team, channel, thread_ts=None, metadata=None, **message):
        self.check(team, slack_blocks.message_flaws(message), message["blocks"])
        if len(slack_blocks.mentions(message["blocks"])) > 1:
            self._slack.breaches.append("a post notifies more than one person or group")
        place = self._open(team, team.channel.id if channel == "#games" else channel)
        if thread_ts and thread_ts not in place.messages:
            raise No("thread_not_found")
        ts = place.stamp(self._now())
        place.messages[ts] = {"ts": ts, "user": team.bot_user, "bot_id": BOT_ID, "text": message["text"]}
        if metadata:
            place.messages[ts]["metadata"] = metadata
        self._slack.show(Shown(message["blocks"], place.owner, place, ts, thread_ts))
        self._echo(place, place.messages[ts])
        held = {"blocks": message["blocks"]} | ({"thread_ts": thread_ts} if thread_ts else {})
        return {"channel": place.id, "ts": ts, "message": self._slack.alter(held)}

    def _chat_delete(self, team, channel, ts):
        shown = next((s for s in team.shown if (s.channel, s.ts) == (team.channels[channel], ts)), None)
        if shown is None:
            raise No("message_not_found")
        if any(s.thread == ts for s in team.shown):
            self._slack.breaches.append("a message that is deleted before its replies leaves a notice")
        team.delete(shown)

    def _blocks_validate(self, team, view):
        view = json.loads(view)
        self.check(team, slack_blocks.view_flaws(view), view["blocks"])

    def _chat_postephemeral(self, team, channel, user, thread_ts=None, **message):
        self.check(team, slack_blocks.message_flaws(message), message["blocks"])
        place = self._open(team, channel)
        if thread_ts and not any(s.thread == thread_ts and not s.ephemeral for s in team.shown):
            self._slack.breaches.append("a private message in a thread with no replies is never shown")
        ts = place.stamp(self._now())
        self._slack.show(
            Shown(message["blocks"], self._slack.user_with(user), place, ts, thread_ts, ephemeral=True)
        )
        return {"message_ts": ts}

    def _chat_update(self, team, channel, ts, **message):
        self.check(team, slack_blocks.message_flaws(message), message["blocks"])
        if channel not in team.channels:
            raise No("channel_not_found")
        if team.channels[channel].refusal == "is_archived":
            raise No("is_inactive")
        place = self._open(team, channel)
        shown = next((s for s in reversed(team.shown) if (s.channel, s.ts) == (place, ts)), None)
        if shown is None or shown.ephemeral:
            raise No("message_not_found")
        if _has_rich_text(shown.blocks) and not _has_rich_text(message["blocks"]):
            raise No("block_mismatch")
        self.replace(shown, message["blocks"])
        return {"message": self._slack.alter({"blocks": message["blocks"]})}

    def _chat_schedulemessage(self, team, channel, text, post_at):
        self._open(team, channel)
        if not 0 < post_at - self._now() <= 120 * 24 * 3600:
            raise No("time_too_far" if post_at > self._now() else "time_in_past")
        team.scheduled[scheduled := new_id("Q")] = channel
        return {"scheduled_message_id": scheduled}

    def _chat_deletescheduledmessage(self, team, channel, scheduled_message_id):
        if team.scheduled.pop(scheduled_message_id, None) != channel:
            raise No("invalid_scheduled_message_id")

    def _chat_scheduledmessages_list(self, team, limit=100):
        return {"scheduled_messages": [{"id": id_, "channel_id": to} for id_, to in team.scheduled.items()]}

    def _conversations_open(self, team, users):
        return {"channel": {"id": team.user_with(users).dm.id}}

    def _conversations_history(self, team, channel, include_all_metadata=False, **paging):
        messages = reversed(self._dms(team, channel))
        if not include_all_metadata:
            messages = ({key: m[key] for key in m if key != "metadata"} for m in messages)
        return self._page([m for m in messages if m.get("thread_ts", m["ts"]) == m["ts"]], **paging)

    def _conversations_replies(self, team, channel, ts, **paging):
        return self._page([m for m in self._dms(team, channel) if m.get("thread_ts") == ts], **paging)

    def _dms(self, team, channel):
        if channel not in team.channels or not team.channels[channel].owner:
            raise No("missing_scope" if channel in team.channels else "channel_not_found")
        return list(team.channels[channel].messages.values())

    def _page(self, messages, limit=100, cursor=None):
        """A cursor names a message, so newer ones do not shift the pages."""
        start = next((at for at, message in enumerate(messages) if message["ts"] == cursor), 0)
        end = start + min(int(limit), self._slack.page_size)
        more = end < len(messages)
        paging = {"has_more": more, "response_metadata": {"next_cursor": messages[end]["ts"] if more else ""}}
        return {"messages": messages[start:end]} | paging

    def _files_getuploadurlexternal(self, team, filename, length):
        team.files[file := new_id("F")] = None
        self._file_names[file] = filename
        return {"file_id": file, "upload_url": f"{self._slack.url}/upload/{file}"}

    def _files_completeuploadexternal(self, team, files, channel_id=None):
        for file in json.loads(files):
            name, data = self._file_names[file["id"]], self._slack.uploads.get(file["id"], b"")
            if not data:
                raise No("file_not_found")
            if channel_id:
                place = self._open(team, channel_id)
                ts = place.stamp(self._now())
                self._slack.show(Shown([], place.owner, place, ts, file=(name, data.decode())))
            team.files[file["id"]] = name

    def _files_delete(self, team, file):
        if not team.files.pop(file, None):
            raise No("file_not_found")

    def _users_info(self, team, user):
        return {"user": self._slack.user_with(user).seen_from(team)}

    def _views_open(self, team, trigger_id, view):
        self.check(team, slack_blocks.view_flaws(view), view["blocks"])
        user, at = self._slack.triggers.pop(trigger_id, (None, 0))
        if user is None or self._now() - at > 3:
            raise No("expired_trigger_id" if user else "exchanged_trigger_id")
        user.modal = view | {"id": new_id("V"), "app_installed_team_id": team.id}
        self._slack.on_form(user)

    def _views_publish(self, team, user_id, view):
        self.check(team, slack_blocks.view_flaws(view), view["blocks"])
        user = team.user_with(user_id)
        if user.home:
            team.shown.remove(user.home)
        user.home = Shown(view["blocks"], user)
        self._slack.show(user.home)
