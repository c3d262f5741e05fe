import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ori.language.gsm7 import cleaned, is_gsm7, segments


def test_typography_becomes_plain():
    text = cleaned("“O’Brien” — it’s\u00a0ready…")
    assert text == "\"O'Brien\" - it's ready..." and is_gsm7(text)


@given(st.text(st.characters(categories=["Lu", "Ll", "Lo"])))
def test_no_letter_of_any_name_changes(name):
    assert cleaned(name) == unicodedata.normalize("NFC", name)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("é" * 160, 1),
        ("a" * 161, 2),
        ("€" * 81, 2),
        ("ç" * 70, 1),
        ("ç" * 135, 3),
        ("a" * 66 + "🙂" + "a" * 66, 3),
    ],
)
def test_segments(text, count):
    assert segments(text) == count
