"""Makes an event's name fit to show, and its text fit to store."""

import re

from msgspec.structs import replace

from bot.chat.events import Message, Request
from bot.chat.phrases import tidy_person
from games.words.lexicon import Lexicon

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # PostgreSQL refuses NUL, and half a pair cannot be encoded.


def tidy_message(message: Message, lexicon: Lexicon) -> Message:
    person, text = tidy_person(message.person, lexicon), message.text
    if text and _UNSTORABLE.search(text):
        return replace(message, person=person, text=_storable(text))
    return message if person.name == message.person.name else replace(message, person=person)


def tidy_request(request: Request, lexicon: Lexicon) -> Request:
    given = {name: _storable(v) if isinstance(v, str) else v for name, v in request.given.items()}
    return replace(
        request, person=tidy_person(request.person, lexicon), line=_storable(request.line), given=given
    )


def _storable(text: str) -> str:
    return _UNSTORABLE.sub(" ", text)
