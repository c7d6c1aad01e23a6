"""A server's settings at a glance, with a button for each change."""

from collections.abc import Mapping, Sequence

from bot.chat.events import Value, action
from bot.chat.phrases import counted, listed, shown
from bot.chat.screen import Button, Item, Screen, Time, bold, code, note, rows_of
from bot.commands.word_choice import is_everyday
from bot.contests import opening
from bot.contests.contest import contests_of
from bot.contests.periods import Weekly
from bot.core.invocation import Invocation
from bot.core.job import Job
from bot.core.personal_data import game_title
from bot.features import night
from bot.features.settings import changes
from bot.scheduling import bookings, schedule
from bot.storage import names, servers
from bot.storage.servers import ServerSettings
from bot.support.house_words import lexicon_in
from games.words.language import is_installed, language
from games.words.lexicon import Lexicon

_WORDS_AT_A_GLANCE = 20


async def overview(invocation: Invocation, server: str, settings: ServerSettings) -> Screen:
    games, lexicon = changes.with_options(invocation), _standard(invocation, settings)
    connection, request = invocation.job.connection, invocation.request
    moderators = {person.id: person.name for person in await servers.named_moderators(connection, server)}
    named = ", ".join((await names.labelled(connection, server, moderators)).values())
    # A thread goes by its channel, unless it is on the list itself.
    here = request.parent_channel if request.parent_channel in settings.channels else request.channel
    body: list[Item] = [
        *((bold(f"{game.title}: "), game.describe(settings.defaults_of(game.name))) for game in games),
        *_language(settings.language),
        *_everyday(invocation, settings),
        (bold("Time zone: "), settings.timezone or "UTC"),
        *_zone_news(settings, invocation.job.now),
        *await _schedules(invocation.job, server),
        (bold("Game night mentions: "), f"@{settings.role.name}" if settings.role else "nobody"),
        (bold("Each game in a thread: "), "on" if settings.threads else "off"),
        (bold("Guests may play: "), "yes" if settings.guests else "no"),
        (
            bold("Results are kept: "),
            f"{settings.keep_days:,} days" if settings.keep_days else "until erased",
        ),
        (bold("Channels: "), _channels(settings.channels, here)),
        (bold("Allowed words: "), _words(lexicon, settings.allow, _WORDS_AT_A_GLANCE)),
        (bold("Blocked words: "), _words(lexicon, settings.block, _WORDS_AT_A_GLANCE)),
        (bold("Moderators: "), "the server's own" + (f", and {named}" if named else "")),
        note(
            "Changes hold for games that start from now. ",
            code("/parlor moderator"),
            " names a moderator, and ",
            code("/parlor settings role:@name"),
            " a role to mention.",
        ),
    ]
    words = [_change(f"{verb.title()} words", verb) for verb in ("allow", "block", "unlist")]
    words.append(Button("Refused words", action("parlor refused")))
    if max(len(settings.allow), len(settings.block)) > _WORDS_AT_A_GLANCE:
        words.append(Button("All the words", action("parlor word-lists")))
    defaults = [Button(f"{game.title} defaults", action(f"parlor defaults {game.name}")) for game in games]
    switch = "off" if settings.threads else "on"
    guests = "off" if settings.guests else "on"
    buttons = [
        *rows_of([*defaults, _change(f"Threads {switch}", f"threads {switch}", in_place=True)]),
        words,
        [
            _change("Time zone", "timezone"),
            _change("Language", "language"),
            *_channel_buttons(settings.channels, here),
            _change(f"Guests {guests}", f"guests {guests}", in_place=True),
        ],
        [
            Button("Moderators' log", action("parlor log")),
            Button("Someone's data", action("parlor member")),
            _change("Keep results", "keep"),
        ],
        [
            Button("Export results", action("parlor export")),
            Button("Reset a leaderboard", action("parlor reset"), "danger"),
            Button("Unrank a player", action("parlor unrank"), "danger"),
        ],
    ]
    return Screen("Settings", body, buttons)


def word_lists(invocation: Invocation, settings: ServerSettings) -> Screen:
    lexicon = _standard(invocation, settings)
    lists = [
        (bold("Allowed: "), _words(lexicon, settings.allow)),
        (bold("Blocked: "), _words(lexicon, settings.block)),
    ]
    return invocation.paged(Screen("This server's words", lists))


def as_typed(options: Mapping[str, Value]) -> str:
    return " ".join(
        name if value is True else f"{name}:{str(value).lower()}" for name, value in options.items()
    )


async def _schedules(job: Job, server: str) -> list[Item]:
    """Everything that happens by itself, and when."""
    lines: list[Item] = []
    posted = {booking.name for booking in await bookings.turned_on(job.connection, server)}
    for contest in contests_of(job.services).values():
        if period := contest.period:
            turns = (
                schedule.described(await period.booking(job, server))
                if isinstance(period, Weekly)
                else "at midnight"
            )
            post = "with a post" if contest.name in posted else "with no post"
            closes = Time((await opening.peek(job, contest, server)).closes_at)
            lines.append(
                (
                    bold(f"{contest.title[0].upper()}{contest.title[1:]}: "),
                    f"turns {turns}, {post}. The next begins ",
                    closes,
                    ".",
                )
            )
    nights = await night.nights_of(job, server)
    lines += [
        (bold(f"{game_title(job.services, each.detail)} night: "), schedule.described(each))
        for each in nights
    ]
    return lines if nights else [*lines, (bold("Game night: "), "off")]


def _standard(invocation: Invocation, settings: ServerSettings) -> Lexicon:
    """The server's dictionary without its own words, so that those which it has blocked can be shown."""
    return lexicon_in(invocation.job.services.lexicon, settings.playable_language)


def _language(code: str) -> list[Item]:
    if not is_installed(code):
        return [(bold("Language: "), f"{language().name}, until the pack for {code} is installed again")]
    return [(bold("Language: "), language(code).name)]


def _everyday(invocation: Invocation, settings: ServerSettings) -> list[Item]:
    games = [
        game.title for game in invocation.job.services.offered if is_everyday(settings.defaults_of(game.name))
    ]
    later = note("A daily or weekly contest that has already opened keeps its choice of words.")
    return [(bold("Everyday words only: "), listed(games)), later] if games else []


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


def _words(lexicon: Lexicon, words: Sequence[str], most: int | None = None) -> str:
    first = [shown(word, lexicon) for word in words[:most]]
    more = f" and {len(words) - len(first)} more" if len(first) < len(words) else ""
    return ", ".join(first) + more or "none"
