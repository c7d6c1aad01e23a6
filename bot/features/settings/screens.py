"""A server's settings at a glance, with a button for each change."""

from collections.abc import Mapping, Sequence

from bot.chat.events import Value, action
from bot.chat.phrases import counted, shown
from bot.chat.screen import Button, Item, Screen, Time, bold, code, note, rows_of
from bot.core.invocation import Invocation
from bot.features.settings import changes
from bot.storage import names, servers
from bot.storage.servers import ServerSettings

_WORDS_AT_A_GLANCE = 20


async def overview(invocation: Invocation, server: str, settings: ServerSettings) -> Screen:
    games = changes.with_options(invocation)
    connection, request = invocation.job.connection, invocation.request
    moderators = {person.id: person.name for person in await servers.named_moderators(connection, server)}
    named = ", ".join((await names.labelled(connection, server, moderators)).values())
    # A thread goes by its channel, unless it is on the list itself.
    here = request.parent_channel if request.parent_channel in settings.channels else request.channel
    body: list[Item] = [
        *((bold(f"{game.title}: "), game.describe(settings.defaults.get(game.name, {}))) for game in games),
        (bold("Time zone: "), settings.timezone or "UTC"),
        *_zone_news(settings, invocation.job.now),
        (bold("Channels: "), _channels(settings.channels, here)),
        (bold("Allowed words: "), _words(invocation, settings.allow, _WORDS_AT_A_GLANCE)),
        (bold("Blocked words: "), _words(invocation, settings.block, _WORDS_AT_A_GLANCE)),
        (bold("Moderators: "), "the server's own" + (f", and {named}" if named else "")),
        note(
            "Changes hold for games that start from now. ", code("/parlor moderator"), " names a moderator."
        ),
    ]
    words = [_change(f"{verb.title()} words", verb) for verb in ("allow", "block", "unlist")]
    if max(len(settings.allow), len(settings.block)) > _WORDS_AT_A_GLANCE:
        words.append(Button("All the words", action("parlor word-lists")))
    defaults = [Button(f"{game.title} defaults", action(f"parlor defaults {game.name}")) for game in games]
    buttons = [
        *rows_of(defaults),
        words,
        [_change("Time zone", "timezone"), *_channel_buttons(settings.channels, here)],
        [
            Button("Reset a leaderboard", action("parlor reset"), "danger"),
            Button("Unrank a player", action("parlor unrank"), "danger"),
        ],
    ]
    return Screen("Settings", body, buttons)


def word_lists(invocation: Invocation, settings: ServerSettings) -> Screen:
    lists = [
        (bold("Allowed: "), _words(invocation, settings.allow)),
        (bold("Blocked: "), _words(invocation, settings.block)),
    ]
    return invocation.paged(Screen("This server's words", lists))


def as_typed(options: Mapping[str, Value]) -> str:
    return " ".join(
        name if value is True else f"{name}:{str(value).lower()}" for name, value in options.items()
    )


def _zone_news(settings: ServerSettings, now: float) -> list[Item]:
    held = settings.held_day
    if held is None or now >= held.ends_at:
        return []
    return [note("The new zone applies when the day under way ends, ", Time(held.ends_at), ".")]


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
