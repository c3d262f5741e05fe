from hypothesis import example, given
from hypothesis import strategies as st

from ori.files.csv_lines import SEPARATORS, csv_lines


@given(
    rows=st.lists(st.lists(st.text('a" \n' + SEPARATORS), max_size=3), max_size=3),
    separator=st.sampled_from(SEPARATORS),
    padding=st.sampled_from(["", "  "]),
)
@example(rows=[['a "b" | c', " | d"]], separator="|", padding="")
def test_padding_goes_and_quoted_text_is_untouched(rows, separator, padding):
    rows = [["id", *row] for row in rows]
    quoted = [['"{}"'.format(cell.replace('"', '""')) for cell in row] for row in rows]
    text = "\n".join(separator.join(padding + cell + padding for cell in row) for row in quoted)

    assert [cells for _, cells in csv_lines(text, separator)] == rows


def test_a_stray_quotation_mark_costs_only_its_own_lines():
    text = '"a" "b",c\n--,--\n5" pipe,"d" \n"e\nf'

    assert list(csv_lines(text, ",")) == [
        (1, "has a quotation mark that is unclosed or misplaced"),
        (3, ['5" pipe', "d"]),
        (4, "has a quotation mark that is unclosed or misplaced, which hides lines up to 5"),
    ]
