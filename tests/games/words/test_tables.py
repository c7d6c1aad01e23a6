"""Looking a key up in unparsed text."""

from hypothesis import given
from hypothesis import strategies as st

from games.words.tables import SortedTable


@given(
    st.dictionaries(st.text("ab-", min_size=1, max_size=3), st.text("ab =")), st.text("ab\t\né", max_size=3)
)
def test_a_sorted_table_answers_as_a_dict_does(entries, stray):
    table = SortedTable("".join(f"{key}\t{value}\n" for key, value in sorted(entries.items())))
    for key in (*entries, stray):
        assert table.get(key) == entries.get(key)
