"""Every screen that people can reach keeps to Discord's limits, and their text stays text."""

import logging
from random import Random

import pytest

from adapters.discord import render
from tests.rigs import discord_reading as reading

NAMES = [
    "@everyone @here",
    "<@1456074443980800> <#1> <t:1:R>",
    "**b** __u__ ||s|| ~~x~~ `c` ```",
    "[a](https://x.example) x.example",
    "# - > 1. :smile: \\",
]


async def test_names_and_words_stay_text_on_every_screen(rig):
    """The rig fails on any ping or live markup."""
    host = NAMES[0]
    await rig.command(host, "/wow start rounds:1")
    for name in NAMES[1:]:
        await rig.press(name, "Join")
    for line in ("/wow status", "/wow kick", "/wow go"):
        await rig.command(host, line)
    for name in NAMES:
        await rig.dm(name, f"street {' '.join(NAMES)}")
        await rig.dm(name, f"!{name}")
        await rig.command(name, "/wow status")
    await rig.press(host, "Done")
    reveal = await rig.play("wait 62")
    await rig.press(host, "Score sheet")
    await rig.play("wait 60")
    await rig.command(host, "/wow leaderboard")
    for name in NAMES:
        assert name in reveal.channel
        assert name in rig.log.last(host).text


@pytest.mark.parametrize(
    "start",
    [
        "/wow start rounds:2",
        "/woker start hands:2",
        "/woker start holdem betting hands:2",
        "/wrummy start",
        "/parlor settings",
    ],
)
async def test_pressing_at_random_breaks_no_screen(rig, start, caplog):
    random = Random(start)
    await rig.command(NAMES[0], start)
    for _ in range(60):
        name = random.choice([NAMES[0], NAMES[0], *NAMES])
        if message := next((message for message in rig.visible(name) if message.components), None):
            control = random.choice([*reading.buttons(message), *reading.menus(message)])
            if "options" in control:
                await rig.pick(name, random.choice(control["options"])["value"])
            elif control["label"] not in ("Leave", "Resign"):
                await rig.press(name, control["label"])
        if rig.has_form(name):
            await rig.form(name, f"street {random.choice(NAMES)}")
        await rig.wait(random.choice([0, 0, 15]))
    assert len({seen.text for seen in rig.log}) > 5
    assert [record.message for record in caplog.records if record.levelno >= logging.WARNING] == []


async def test_every_slash_command_answers_an_awkward_name_or_word(rig, caplog):
    samples = {"word": NAMES[1].split()[0], "text": " ".join(NAMES), "person": rig.member(NAMES[2])}
    await rig.dm(NAMES[0], "hello")
    for group in rig.parlor.services.slash_commands:
        for command in group.listed:
            options = {
                option.name: samples.get(option.kind) or (*option.choices, option.least)[0]
                for option in command.options
                if option.required or option.kind in samples
            }
            answer = await rig.member(NAMES[0]).slash(rig.channel, f"{group.name} {command.name}", **options)
            assert answer.ephemeral or answer.modal, command.name
    await rig.wait(0)
    assert [record.message for record in caplog.records if record.levelno >= logging.WARNING] == []


async def test_the_rig_notices_text_that_was_not_escaped(rig, monkeypatch):
    monkeypatch.setattr(render, "_escaped", str)
    with pytest.raises(AssertionError, match="live markup"):
        await rig.play("@everyone: /wow start")
