"""One person's Slack client. Each act returns whether the bot acknowledged it."""

import html
import re

from games.common import Refusal
from tests.rigs import slack_blocks
from tests.rigs.slack_events import COMMAND, EVENT, INTERACTIVE
from tests.rigs.slack_world import new_id

_LINK = re.compile(r"https?://[^\s&]+|\b[a-z]+\.(?:com|org|net|io)\b")
_EMOJI = {"👍": "+1", "😀": "grinning", "™": "tm", "🏽": "skin-tone-4"}
_PREVIEW_LINES = 5


class Client:
    def __init__(self, slack, user, team=None):
        """`team` is the workspace whose channels they play in, if that is not their own."""
        self._slack = slack
        self.user = user
        self.team = team or user.team

    async def command(self, line, channel=None):
        name, _, text = line.strip().removeprefix("/").partition(" ")
        channel = channel or self.team.channel
        who = {"team_id": self.team.id, "user_id": self.user.id, "user_name": self.user.name.lower()}
        what = {"command": f"/{name.lower()}", "text": self._encoded(text), "channel_id": channel.id}
        return await self._cause(COMMAND, who | what | self._slack.interaction(self.user, channel))

    async def dm(self, text, thread=None, **more):
        dms = self.user.dm
        ts = dms.stamp(self._slack.clock.now())
        dms.messages[ts] = {"type": "message", "ts": ts, "user": self.user.id} | self._written(text) | more
        if thread:
            dms.messages[ts]["thread_ts"] = thread
            dms.messages[thread] |= {"thread_ts": thread, "latest_reply": ts}
        return await self._in_dm(dms.messages[ts])

    async def forward(self, text, comment=""):
        shared = {"is_share": True, "is_msg_unfurl": True, "text": self._encoded(text)}
        return await self.dm(comment, attachments=[shared])

    async def upload(self, name, mimetype, contents=None, comment=""):
        """A text file or snippet has `contents`, of which the event holds only the first lines."""
        file = {"id": new_id("F"), "name": name, "mimetype": mimetype, "mode": "hosted"}
        if contents is not None:
            lines = contents.split("\n")
            preview, more = "\n".join(lines[:_PREVIEW_LINES]), len(lines[_PREVIEW_LINES:])
            file |= {"mode": "snippet", "preview": preview, "lines_more": more, "preview_is_truncated": False}
        return await self.dm(comment, subtype="file_share", files=[file])

    async def edit(self, text):
        former = self._last_dm()
        edited = {"user": self.user.id, "ts": f"{int(self._slack.clock.now())}.000000"}
        now = self.user.dm.messages[former["ts"]] = former | self._written(text) | {"edited": edited}
        return await self._in_dm({"subtype": "message_changed", "message": now, "previous_message": former})

    async def delete(self):
        gone = self.user.dm.messages.pop(self._last_dm()["ts"])
        return await self._in_dm(
            {"subtype": "message_deleted", "deleted_ts": gone["ts"], "previous_message": gone}
        )

    async def change_profile(self, **facts):
        vars(self.user).update(facts)
        event = {"type": "user_change", "user": self.user.seen_from(self.team)}
        return await self._cause(EVENT, self._slack.wrapped(self.team, event))

    async def open_home(self, tab="home"):
        event = {"type": "app_home_opened", "tab": tab, "user": self.user.id, "channel": self.user.dm.id}
        return await self._cause(EVENT, self._slack.wrapped(self.team, event))

    async def press(self, label):
        """The newest button that they can see with that label, or else whose label starts so."""
        wanted = label.casefold()
        for matches in (wanted.__eq__, lambda text: wanted and text.startswith(wanted)):
            for shown in self.team.visible(self.user):
                for button, block in slack_blocks.buttons(shown.blocks):
                    if matches(button["text"]["text"].casefold()):
                        return await self.act(shown, block, button)
        raise Refusal(f"{self.user.name} can see no button called “{label}”.")

    async def pick(self, values):
        shown = next(
            (shown for shown in self.team.visible(self.user) if slack_blocks.menus(shown.blocks)), None
        )
        if shown is None:
            raise Refusal(f"{self.user.name} can see no menu.")
        ((menu, block),) = slack_blocks.menus(shown.blocks)
        offered = {option["value"]: option for option in menu["options"]}
        picked = [offered[value] for value in values.split()]
        assert len(picked) <= menu.get("max_selected_items", 1)
        if menu["type"] == "static_select":
            return await self.act(shown, block, menu | {"selected_option": picked[0]})
        for count in range(1, len(picked) + 1):
            await self.act(shown, block, menu | {"selected_options": picked[:count]})
        confirm, its_block = slack_blocks.controls(shown.blocks)[1]
        state = {block["block_id"]: {menu["action_id"]: {"type": menu["type"], "selected_options": picked}}}
        return await self.act(shown, its_block, confirm, state)

    async def act(self, shown, block, element, state=None):
        action = element | {"block_id": block["block_id"], "action_ts": f"{self._slack.clock.now():.6f}"}
        payload = self._interactive("block_actions", shown.channel, shown) | {"actions": [action]}
        state = {"state": {"values": state or {}}}
        if shown.channel is None:
            view = {"id": new_id("V"), "type": "home", "app_installed_team_id": self.team.id} | state
            return await self._cause(INTERACTIVE, payload | {"container": {"type": "view"}, "view": view})
        container = {"message_ts": shown.ts, "channel_id": shown.channel.id, "is_ephemeral": shown.ephemeral}
        where = {"container": {"type": "message"} | container, "channel": {"id": shown.channel.id}}
        return await self._cause(INTERACTIVE, payload | where | state)

    async def submit(self, text):
        view, self.user.modal = self.user.modal, None
        if view is None:
            raise Refusal(f"{self.user.name} has no form open. Press its button first.")
        box = view["blocks"][-1]
        values = {box["block_id"]: {box["element"]["action_id"]: {"value": text or None}}}
        payload = self._interactive("view_submission", None) | {"view": view | {"state": {"values": values}}}
        return await self._cause(INTERACTIVE, payload)

    def _interactive(self, kind, channel, pressed=None):
        who = {"id": self.user.id, "username": self.user.name.lower(), "team_id": self.user.team.id}
        tokens = self._slack.interaction(self.user, channel, pressed)
        return {"type": kind, "team": {"id": self.team.id}, "user": who} | tokens

    def _last_dm(self):
        return next(dm for dm in reversed(self.user.dm.messages.values()) if dm["user"] == self.user.id)

    def _in_dm(self, event):
        return self._cause(EVENT, self._slack.in_dm(self.user.dm, event))

    def _cause(self, kind, payload):
        self._slack.last = kind, payload
        return self._slack.deliver(kind, payload)

    def _written(self, text):
        """In its text an emoji is a `:code:`, and its blocks say which codes are emoji."""
        emoji = [
            {"type": "emoji", "name": name, "unicode": f"{ord(symbol):x}"}
            for symbol, name in _EMOJI.items()
            if symbol in text and "skin" not in name
        ]
        blocks = [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": emoji}]}]
        for symbol, name in _EMOJI.items():
            text = text.replace(symbol, f":{name}:")
        return {"text": self._encoded(text), "blocks": blocks}

    def _encoded(self, text):
        """With entities, links and mentions, as Slack passes on what was typed."""

        def mention(found):
            if found[1] in ("channel", "here", "everyone"):
                return f"<!{found[1]}>"
            if found[1] == "wordparlor":
                return f"<@{self.team.bot_user}>"
            if group := self.team.groups.get(found[1]):
                return f"<!subteam^{group}|{found[0]}>"
            user = self.team.users.get(found[1].casefold())
            return f"<@{user.id}|{found[1].lower()}>" if user else found[0]

        def link(found):
            return f"<{found[0]}>" if "://" in found[0] else f"<http://{found[0]}|{found[0]}>"

        text = re.sub(r"(?<!\w)@(\w+)", mention, _LINK.sub(link, html.escape(text, quote=False)))
        return re.sub(r"(?<!\w)#([a-z][\w-]*)", rf"<#{self.team.channel.id}|\1>", text)
