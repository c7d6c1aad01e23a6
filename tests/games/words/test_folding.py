import unicodedata

from games.words import typed


def test_a_run_of_accents_is_never_normalised_whole(monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text)
    )
    typed._folding("").clear()
    assert typed.plain("A" + "\u0301\u0316" * 19_500) == "a"
    assert lengths == [1, 1, 1]


def test_folding_makes_no_text_much_longer():
    assert (typed.plain("oﬃce"), len(typed.plain("\ufdfa" * 100))) == ("office", 100)
