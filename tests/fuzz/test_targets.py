"""A short seeded run of each fuzzing target, and the texts that once broke one."""

import random
import re

import pytest

from knowledge.reading.formats import read
from ori.benchmarks._documents import DOCUMENTS
from ori.language.hinglish import hear_rate
from tests.fuzz.documents import FILES
from tests.fuzz.targets import ODD, TARGETS, words_for


@pytest.mark.parametrize("name", TARGETS)
def test_no_mix_of_its_own_words_makes_it_raise(name):
    target, chance = TARGETS[name], random.Random(1)
    for _ in range(15):
        words = target.usual.split(" ")
        for added in chance.choices(words_for(name), k=4) + chance.choices(ODD, k=2):
            words.insert(chance.randint(0, len(words)), added)
        target.read(target.opening + " ".join(words))


@pytest.mark.parametrize("name", FILES)
def test_the_search_starts_from_a_file_that_is_read(name):
    assert re.search(r"Luck|46106|Span\(", repr(FILES[name].read(FILES[name].usual)))


@pytest.mark.parametrize("word", ["sau ", "sawa "])
def test_an_endless_number_is_no_rate(word):
    assert hear_rate(word * 2000 + "hazaar").rupees is None


def test_type_too_small_to_measure_is_read():
    page = "BT /F 0.4 Tf 72 400 Td (Luck is never earned.) ' 0 -30 Td (So it is.) ' ET"
    assert "Luck" in FILES["paper.pdf"].read(page).text


def test_a_list_with_no_proper_number_is_read_as_plain_text():
    paper = FILES["paper.docx"]
    assert paper.read(paper.usual.replace('"5"', '"five"')).text.startswith("Luck")


def test_a_form_feed_in_yaml_is_named():
    [problem] = read("a.yaml", b"a: b\nc: \x0c")
    assert "line 2 holds a control character" in str(problem)


@pytest.mark.parametrize("name", DOCUMENTS)
def test_the_benchmark_times_readings_and_not_refusals(name):
    found = DOCUMENTS[name].read(DOCUMENTS[name].write(2))
    assert any(
        word in repr(found) for word in ("Promises bind", "promises bind", "Dana 1", "Span(")
    )
