import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from askmap.core.errors import BookError
from askmap.readers import ListedTerm, read_term_list


@pytest.mark.parametrize(
    "text",
    [
        "axon\nmyelin sheath\n",
        "Key terms:\n\n- axon\n- myelin sheath",
        "1. axon\n2) myelin sheath",
        "axon, myelin sheath",
    ],
)
def test_a_typed_list(write, text):
    assert read_term_list(write("terms.txt", text)) == [ListedTerm("axon"), ListedTerm("myelin sheath")]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    separator=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    above=st.sampled_from([[], [["Unit 3 vocabulary"], []], [["Biology, week 2", ""]]]),
    header=st.sampled_from([["Term", "Definition"], ["TERM ", "meaning"]]),
    swapped=st.booleans(),
)
def test_a_spreadsheet_however_it_was_saved(write, separator, encoding, above, header, swapped):
    rows = [header, ["axon", "a long, thin fiber; it sends"], ["", ""], ["Ménière’s disease", 'an "ear" disorder']]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([*above, *(row[::-1] if swapped else row for row in rows)])
    assert read_term_list(write("terms.csv", text.getvalue().encode(encoding))) == [
        ListedTerm(*rows[1]),
        ListedTerm(*rows[3]),
    ]


@pytest.mark.parametrize(("text", "cause"), [("\n", "lists no terms"), ("word " * 30, "too long for a term")])
def test_a_file_that_is_no_list(write, text, cause):
    with pytest.raises(BookError, match=cause):
        read_term_list(write("terms.txt", text))
