"""Encrypts the tokens of the workspaces that installed the app by OAuth.

By default the keys come from the app's client secret and its signing secret. Every worker that uses stored
tokens already has both, no host's restart wipes them, and neither is in the database or a backup. A token is
encrypted once under each, so either secret can be regenerated: the next start opens the tokens with the other
one, and encrypts them afresh. SLACK_TOKEN_KEY takes the place of both.
"""

from base64 import urlsafe_b64encode
from contextlib import suppress

from cryptography.fernet import Fernet, InvalidToken
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from adapters.for_platforms import Refusal, counted, explained, open_database
from adapters.slack.settings import SlackSettings
from bot.storage import slack as stored

_ENCRYPTED = "encrypted "  # Then the copies, with spaces between them. Older releases stored the bare token.


class TokenKeys:
    def __init__(self, slack: SlackSettings) -> None:
        defaults = _keys(slack.client_secret, slack.signing_secret)
        self._current = _keys(slack.token_key) or defaults
        self._known = [*self._current, *defaults, *_keys(slack.old_token_key)]

    def __bool__(self) -> bool:
        """Whether the settings hold a key to encrypt with."""
        return bool(self._current)

    def encrypt(self, token: str) -> str:
        return _ENCRYPTED + " ".join(key.encrypt(token.encode()).decode() for key in self._current)

    def decrypt(self, saved: str) -> str | None:
        """None if no key opens it."""
        if is_plain(saved):
            return saved
        return next(filter(None, (_opened(saved, key) for key in self._known)), None)

    def is_current(self, saved: str) -> bool:
        """Whether it is encrypted under each of today's keys, and no other."""
        return len(_copies(saved)) == len(self._current) and all(_opened(saved, key) for key in self._current)


def is_plain(saved: str) -> bool:
    return not saved.startswith(_ENCRYPTED)


def changed_key(workspaces: int) -> str:
    return (
        f"The key has changed, so the token of {counted(workspaces, 'Slack workspace')} cannot be read. "
        "For one start, set SLACK_OLD_TOKEN_KEY to the former SLACK_TOKEN_KEY or, if there was none, the "
        "former SLACK_CLIENT_SECRET. If that is lost, run `wordparlor erase --unreadable-tokens`, and have "
        "each workspace install the app again."
    )


async def encrypt_stored(url: str, keys: TokenKeys) -> None:
    """Puts every stored token under today's keys.

    If one cannot be read it refuses, since that workspace's games would end as if it had removed the app.
    """
    async with open_database(url) as database:
        with explained(url):
            async with database.begin() as connection:
                saved = await stored.tokens(connection)
                stale = {server: each for server, each in saved.items() if not keys.is_current(each)}
                opened = {server: token for server, each in stale.items() if (token := keys.decrypt(each))}
                if len(opened) < len(stale):
                    raise Refusal(changed_key(len(stale) - len(opened)))
                for server, token in opened.items():
                    await stored.replace_token(connection, server, stale[server], keys.encrypt(token))


def _keys(*secrets: str) -> list[Fernet]:
    return [
        Fernet(urlsafe_b64encode(HKDF(SHA256(), 32, None, b"wordparlor slack tokens").derive(text.encode())))
        for text in filter(None, secrets)
    ]


def _copies(saved: str) -> list[str]:
    return [] if is_plain(saved) else saved.removeprefix(_ENCRYPTED).split()


def _opened(saved: str, key: Fernet) -> str | None:
    for copy in _copies(saved):
        with suppress(InvalidToken):
            return key.decrypt(copy.encode()).decode()
    return None
