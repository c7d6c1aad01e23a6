"""NUL, which PostgreSQL refuses, and half of a surrogate pair, which cannot be encoded at all."""

import pytest
from msgspec.structs import replace

from adapters.terminal.render import as_text
from bot.chat.events import Role

pytestmark = pytest.mark.parametrize("odd", ["\0", "\ud83d"], ids=["NUL", "surrogate"])


async def test_a_list_with_one_keeps_its_other_words(bare, odd):
    await bare.begin("ann")
    await bare.dm("ann", f"street sp{odd}t {odd}")
    assert "street" in bare.platform.texts("ann")[-1]


async def test_no_command_fails_on_one(bare, odd):
    await bare.begin("ann")
    for group in bare.parlor.services.groups.values():
        for command in group.commands:
            for option in command.options:
                if option.kind in ("word", "text", "person"):
                    request = bare.request("ann", f"{group.name} {command.name}")
                    typed = replace(request, line=f"{request.line} {option.name}:a{odd}b")
                    given = replace(request, key=f"{request.key} given", given={option.name: f"a{odd}b"})
                    for each in (typed, given):
                        reply = await bare.parlor.request(replace(each, role=Role.MODERATOR))
                        if hasattr(reply, "screen"):
                            assert "not saved" not in as_text(reply.screen, 0), each
