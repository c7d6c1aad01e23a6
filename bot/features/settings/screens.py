"""A server's settings at a glance, with a button for each change."""

from collections.abc import Mapping, Sequence

from bot.chat.events import Value, action
from bot.chat.phrases import counted, shown
from bot.chat.screen import Button, Item, Screen, bold, code, note, rows_of
from bot.core.invocation import Invocation
from bot.features.settings import changes
from bot.storage import servers
from bot.storage.servers import ServerSettings

_WORDS_AT_A_GLANCE = 20


async def overview(invocation: Invocation, server: str, choices: ServerSettings) -> Screen:
    games = changes.with_options(invocation)
    named = ", ".join(
        person.name for person in await servers.named_moderators(invocation.job.connection, server)
    )
    body: list[Item] = [
        *((bold(f"{game.title}: "), game.describe(choices.defaults.get(game.name, {}))) for game in games),
        (bold("Time zone: "), choices.timezone or "UTC"),
        (bold("Channels: "), _channels(choices.channels, invocation.request.channel)),
        (bold("Allowed words: "), _words(invocation, choices.allow, _WORDS_AT_A_GLANCE)),
        (bold("Blocked words: "), _words(invocation, choices.block, _WORDS_AT_A_GLANCE)),
        (bold("Moderators: "), "the server's own" + (f", and {named}" if named else "")),
        note(
            "Changes hold for games that start from now. ", code("/parlor moderator"), " names a moderator."
        ),
    ]
    words = [_change(f"{verb.title()} words", verb) for verb in ("allow", "block", "unlist")]
    if max(len(choices.allow), len(choices.block)) > _WORDS_AT_A_GLANCE:
        lists = [
            (bold("Allowed: "), _words(invocation, choices.allow)),
            (bold("Blocked: "), _words(invocation, choices.block)),
        ]
        words.append(invocation.job.behind("All the words", Screen("This server's words", lists)))
    defaults = [Button(f"{game.title} defaults", action(f"parlor defaults {game.name}")) for game in games]
    buttons = [
        *rows_of(defaults),
        words,
        [_change("Time zone", "timezone"), *_channel_buttons(choices.channels, invocation.request.channel)],
        [Button("Reset a leaderboard", action("parlor reset"), "danger")],
    ]
    return Screen("Settings", body, buttons)


def as_typed(options: Mapping[str, Value]) -> str:
    return " ".join(
        name if value is True else f"{name}:{str(value).lower()}" for name, value in options.items()
    )


def _change(label: str, change: str, *, in_place: bool = False) -> Button:
    return Button(label, action(f"parlor settings {change}", in_place=in_place))


def _channels(channels: Sequence[str], here: str | None) -> str:
    if not channels:
        return "any"
    if here not in channels:
        return f"{counted(len(channels), 'other channel')}, not this one"
    return f"this one and {counted(len(channels) - 1, 'other')}" if len(channels) > 1 else "only this one"


def _channel_buttons(channels: Sequence[str], here: str | None) -> list[Button]:
    if not channels:
        return [_change("Only this channel", "channel add", in_place=True)]
    anywhere = _change("Any channel", "channel any", in_place=True)
    if here not in channels:
        return [_change("Add this channel", "channel add", in_place=True), anywhere]
    remove = [_change("Remove this channel", "channel remove", in_place=True)] if len(channels) > 1 else []
    return [*remove, anywhere]


def _words(invocation: Invocation, words: Sequence[str], most: int | None = None) -> str:
    first = [shown(word, invocation.job.services.lexicon) for word in words[:most]]
    more = f" and {len(words) - len(first)} more" if len(first) < len(words) else ""
    return ", ".join(first) + more or "none"
