"""What Tab offers at the live table, from the commands as they are declared."""

from collections.abc import Iterator, Sequence

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from adapters.for_platforms import Group

_OWN = {"/seat": "Seat others at this keyboard.", "/help": "See the keys.", "/quit": "Leave the table."}


class Commands(Completer):
    def __init__(self, groups: Sequence[Group]) -> None:
        self._groups = {f"/{group.name}": group for group in groups}

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        before, _, begun = document.text_before_cursor.lower().rpartition(" ")
        for word, meaning in self._after(before.split()).items():
            if word.startswith(begun):
                yield Completion(word, -len(begun), display_meta=meaning)

    def _after(self, words: list[str]) -> dict[str, str]:
        if not words:
            return {name: group.help for name, group in self._groups.items()} | _OWN
        commands = self._groups[words[0]].listed if words[0] in self._groups else []
        if len(words) == 1:
            return {command.name: command.help for command in commands}
        return {
            option.name + ("" if option.kind == "flag" else f":{choice}"): option.help
            for command in commands
            if command.name == words[1]
            for option in command.options
            for choice in option.choices or [""]
        }
