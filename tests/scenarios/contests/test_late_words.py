"""Words that miss a private round are read in that round's own letters."""

import pytest

from tests.games.words.made_up import _site_packages, made_up  # noqa: F401

pytestmark = pytest.mark.usefixtures("made_up")


@pytest.mark.parametrize("how", ["dm", "form"])
@pytest.mark.parametrize("typed", ["speaø", "speaoe"])
async def test_late_words_in_another_language(table, how, typed):
    await table.play("ann: /wow daily language:zz\nann press: Start round\nann press: Enter words\nwait 70")
    assert "scored 1 in place of 0" in (await table.play(f"ann {how}: {typed}")).to("ann")
