import pytest

from knowledge.reading.segments import WINDOW, segments


def test_sentences_are_whole_across_windows():
    sentences = [f"Dr. Reyes saw {number} patients that day." for number in range(1000)]
    assert [each.strip() for each in segments(" ".join(sentences))] == sentences


@pytest.mark.parametrize("unit", ["'", "word ", "é", " ", "Yes. Yes. "])
def test_nothing_is_lost_and_no_piece_outgrows_the_window(unit):
    text = unit * (3 * WINDOW // len(unit)) + "end"
    pieces = list(segments(text))
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert max(map(len, pieces)) <= WINDOW
