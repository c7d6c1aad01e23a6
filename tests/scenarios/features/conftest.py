import pytest

from bot.chat.events import Role


@pytest.fixture
def origins(table, monkeypatch):
    """By a person's name, what to change in their requests from the channel: their role, server or name."""
    changes, usual = {}, table.room._origin

    def origin(person, *, in_dm):
        found = usual(person, in_dm=in_dm)
        return found if in_dm else found | changes.get(person.name, {})

    monkeypatch.setattr(table.room, "_origin", origin)
    return changes


@pytest.fixture
def roles(table, monkeypatch):
    """By a person's name, the role that the platform gives when it is asked."""
    answers = {}

    async def role_of(_server, person):
        return answers.get(person.partition("@")[2], Role.MEMBER)

    monkeypatch.setattr(table.parlor.services.members, "_role_of", role_of)
    return answers
