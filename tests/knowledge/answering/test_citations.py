import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knowledge.answering.citations import MARK, Claim, disarm, read_claim, read_claims
from knowledge.answering.synthesis import judge

SENTENCES = [
    "Tides follow the moon",
    "Dr. Olsen measured 3.5 metres in 1932",
    "The harbour (which is shallow) dries out",
    "Boats wait outside",
]
STYLES = [
    lambda numbers: "".join(f"[{n}]" for n in numbers),
    lambda numbers: " ".join(f"[{n}]" for n in numbers),
    lambda numbers: ", ".join(f"[{n}]" for n in numbers),
    lambda numbers: f"[{', '.join(map(str, numbers))}]",
    lambda numbers: "".join(f"[Source {n}]" for n in numbers),
    lambda numbers: "".join(f"【{n}】" for n in numbers),
]


@st.composite
def written(draw, numbers):
    """A sentence as a model might mark it, and the claim that it makes."""
    text, cited = draw(st.sampled_from(SENTENCES)), draw(numbers)
    marks = draw(st.sampled_from(STYLES))(cited)
    layout = draw(st.sampled_from(["{} {}.", "{}{}.", "{}. {}", "{}.{}"]))
    return layout.format(text, marks), Claim(f"{text}.", tuple(cited))


def real(offered):
    return st.lists(st.integers(1, offered), min_size=1, max_size=4, unique=True)


@given(st.data(), st.integers(1, 30))
def test_a_real_citation_is_never_called_invented(data, offered):
    sentence, expected = data.draw(written(real(offered)))
    [claim] = read_claims([sentence])
    assert claim == expected
    assert claim.invented(offered) == []


@given(st.data(), st.integers(1, 30))
def test_an_invented_citation_always_drops_its_sentence(data, offered):
    invented = data.draw(st.just(0) | st.integers(offered + 1, 10**6))
    mixed = real(offered).flatmap(lambda numbers: st.permutations([*numbers, invented]))
    sentence, _ = data.draw(written(mixed | st.just([invented])))
    [claim] = read_claims([sentence])
    assert claim.invented(offered) == [invented]
    assert "does not exist" in judge(claim, [None] * offered).dropped_for


@given(st.lists(written(real(12)), min_size=1, max_size=4), st.data())
def test_a_stream_reads_the_same_wherever_it_is_cut(marked, data):
    text = data.draw(st.sampled_from([" ", "\n", "\n\n- "])).join(each for each, _ in marked)
    cuts = sorted(data.draw(st.sets(st.integers(0, len(text)))))
    pieces = [text[a:b] for a, b in zip([0, *cuts], [*cuts, len(text)], strict=True)]
    assert list(read_claims(pieces)) == [claim for _, claim in marked]
    assert list(read_claims(text)) == [claim for _, claim in marked]


@given(st.text("[]12a -,.【】"))
def test_no_mark_survives_in_a_claim_or_a_quote(text):
    assert not re.search(MARK, read_claim(text).text)
    assert not re.search(MARK, disarm(text))


@pytest.mark.parametrize(
    ("sentence", "numbers"),
    [("It rains [1-3].", (1, 2, 3)), ("It rains [sic] in 1932.", ()), ("It rains [2][2].", (2,))],
)
def test_ranges_repeats_and_other_brackets(sentence, numbers):
    assert read_claim(sentence).numbers == numbers


def test_a_vast_range_is_invented_and_is_not_counted_out():
    assert read_claim("It rains [1-999999999].").invented(200) == [999999999]


def test_a_sentence_is_released_before_the_stream_ends():
    pieces = iter(["It rains [1]. ", "Boats ", "wait [2]."])
    assert next(read_claims(pieces)) == Claim("It rains.", (1,))
    assert list(pieces) == ["wait [2]."]
