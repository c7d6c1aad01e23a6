"""Reads what a DM says apart from words: a `!` command in any markup, a request such as "help", or a vote."""

import re
from collections.abc import Container

from games.words.typed import entries, plain

MARKUP = "*_~|`"
_QUOTES = "\"'”’»)]"
_AFTER_MARKS = ".! \n"
_CLOSING = str.maketrans("“‘«([", "”’»)]")
# What may stand before a command: spaces, markup, quotes, a bullet, a code block's language, or a mention.
_OPENING = rf"""(?:```\w+\n|<@[^<>]*>[:,]?|&gt;|[\s{MARKUP}"'“”‘’«(\[>#•\\\u200b-\u200f\u2060\ufeff-])*+"""
_COMMAND = re.compile(
    rf"(?P<opening>{_OPENING}(?:[!！] ?[{MARKUP}]*+|(?P<slash>/(?![a-z]*+/))))(?P<name>[a-z]+)(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL,
)
_DONE = re.compile(rf"[!！][{MARKUP}]*+done(?![^\W_])", re.IGNORECASE)

REQUESTS = frozenset({"done", "stop", "quit", "help"})
_POLITE = frozenset({"please", "pls", "plz", "thanks", "thx"})
_AROUND_A_REQUEST = _POLITE | {"i", "i'm", "im", "am", "all", "me", "ok", "okay", "now", "need"}
_LONGEST_REMARK = 80  # A longer message is no request and no vote.

# Each word has its doubled letters made single, so that "yesss" and "nooo" are read too.
_YES = frozenset(
    {"y", "ye", "yes", "yeah", "yea", "yep", "yup", "ya", "yah", "aye", "sure", "ok", "okay", "k", "fine"}
    | {"agre", "agred", "acept", "alow", "+1", "thumbsup", "ok_hand", "white_check_mark", *"👍👌✅✔☑🆗"}
)
_NO = frozenset(
    {"n", "no", "nope", "nah", "nay", "naw", "object", "objection", "reject", "deny", "disagre", "veto"}
    | {"-1", "thumbsdown", "x", *"👎❌✖❎🚫⛔"}
)
_AROUND_A_VOTE = _POLITE | {"i", "it", "vote", "way", "sory", "lol"}
_IGNORED_IN_A_VOTE = re.compile(r"skin-tone-\d|_tone\d|([a-z])(?=\1)")
_VOTE_TOKEN = re.compile(r"[+-]1|[^\W_]+(?:_[^\W_]+)*|[?\u2600-\U0001f3fa\U0001f400-\U0001faff]")


def is_only_words(text: str) -> bool:
    """Whether the DM holds no command, request or vote, whatever game its sender is in."""
    return not (_COMMAND.match(text) or _DONE.search(text) or request(text)) and vote(text) is None


def split_command(text: str, groups: Container[str]) -> tuple[str, str]:
    """The DM's words, and its command line. Either may be empty, and only !done comes with words.

    A slash starts a command only before one of `groups`, since a list may start with one too.
    """
    if text.isalpha():  # Most DMs are one word.
        return text, ""
    if (found := _COMMAND.match(text)) and (not found["slash"] or found["name"].lower() in groups):
        name, rest = found["name"].lower(), found["rest"].lstrip(f"{MARKUP}{_QUOTES}.,!?")
        if name != "done":
            marks = "".join(set(found["opening"].translate(_CLOSING)) & set(MARKUP + _QUOTES))
            return "", f"{name} {rest.rstrip(marks and marks + _AFTER_MARKS).strip()}".strip()
    elif _DONE.search(text):
        rest = _DONE.sub(" ", text)
    else:
        return text, ""
    return rest if any(map(str.isalnum, rest)) else "", "done"


def request(text: str) -> str | None:
    """Which of REQUESTS the DM makes, if it says only that, as "help" and "I'm done!" do."""
    if len(text) > _LONGEST_REMARK:
        return None
    if REQUESTS.isdisjoint(found := entries(text)):
        return None
    said = set(found) - _AROUND_A_REQUEST
    return said.pop() if len(said) == 1 else None


def vote(text: str) -> bool | None:
    """Whether the DM says yes or no, if it plainly says one of them."""
    if len(text) > _LONGEST_REMARK:
        return None
    said = set(_VOTE_TOKEN.findall(_IGNORED_IN_A_VOTE.sub("", plain(text)))) - _AROUND_A_VOTE
    return None if not said else True if said <= _YES else False if said <= _NO else None
