import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.words.wordlist import Part, WordList, entry_limit


def part(message, words, changed_at=None):
    """Message 1 is sent at 1 o'clock, and so on."""
    return Part(str(message), message, changed_at or message, tuple(words.split()))


def after(*parts, limit=100):
    words = WordList()
    for each in parts:
        words = words.put(each, limit * 60 / 100, lambda entry: False)
    return words


@pytest.mark.parametrize(("seconds", "limit"), [(30, 50), (60, 100), (90, 150), (600, 1000)])
def test_a_hundred_entries_a_minute(seconds, limit):
    assert entry_limit(seconds) == limit


def test_messages_add_up_in_the_order_sent_however_they_arrive():
    assert after(part(2, "c a"), part(1, "a b")).entries == ["a", "b", "c"]


def test_repeats_are_typed_but_are_one_entry():
    words = after(part(1, "a a"), part(2, "b a"))
    assert (words.typed, words.entries) == (["a", "a", "b", "a"], ["a", "b"])


def test_an_edit_replaces_its_own_part_in_place():
    assert after(part(1, "a b"), part(2, "c"), part(1, "d a", 3)).entries == ["d", "a", "c"]


def test_a_form_sent_again_keeps_its_place():
    first, second = Part("form", 1, 1, ("a",)), Part("form", 3, 3, ("b",))
    assert after(first, part(1, "c"), part(2, "d"), second).entries == ["b", "c", "d"]


def test_a_deletion_keeps_a_word_that_was_sent_again():
    assert after(part(1, "a b"), part(2, "b"), part(1, "", 3)).entries == ["b"]


@pytest.mark.parametrize("newer", ["b", ""])
def test_an_older_version_that_arrives_late_changes_nothing(newer):
    assert after(part(1, newer, 5), part(1, "a")).entries == newer.split()


def test_a_message_that_arrives_twice_has_one_effect():
    assert after(part(1, "a"), part(1, "a")) == after(part(1, "a"))


def test_entries_past_the_limit_are_left_out_and_counted():
    assert after(part(1, "a b c"), limit=3).overflows == 0
    words = after(part(1, "a b"), part(2, "c d"), part(3, "e"), limit=3)
    assert (words.entries, words.overflows) == (["a", "b", "c"], 2)


def test_an_edit_makes_room():
    words = after(part(1, "a b c d"), part(1, "a", 2), part(3, "e"), limit=3)
    assert (words.entries, words.overflows) == (["a", "e"], 0)


def test_sending_the_whole_list_again_with_one_more_never_fills_it():
    sent = [f"w{number}" for number in range(100)]
    words = after(*(part(count, " ".join(sent[:count])) for count in range(1, 101)))
    assert (words.entries, words.overflows) == (sent, 0)


def test_a_flood_of_messages_takes_bounded_room():
    assert len(after(*(part(number, "a" * (number % 2)) for number in range(1, 200)), limit=4).parts) == 20


@given(st.lists(st.tuples(st.integers(1, 4), st.lists(st.sampled_from("abcdefgh"), max_size=6))))
def test_the_limit_holds_and_each_part_is_of_its_latest_version(changes):
    words = after(*(part(m, " ".join(typed), 10 + at) for at, (m, typed) in enumerate(changes)), limit=5)
    assert len(words.entries) <= 5
    for kept in words.parts:
        assert set(kept.entries) <= set(dict(changes)[int(kept.message)])
