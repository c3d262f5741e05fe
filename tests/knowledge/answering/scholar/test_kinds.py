import pytest

from knowledge.answering.ask import answer
from knowledge.benchmarks.scholar import score


def quotes(collection, question):
    result = answer([collection], question)
    for each in result.statements:
        [citation] = each.citations
        assert each.text in citation.passage.text
        assert len(str(each)) <= 400
    return [each.text for each in result.statements]


@pytest.mark.parametrize(
    ("question", "first", "second"),
    [
        ("How do Bentham and Mill differ on pleasure?", "only in quantity", "in quality"),
        ("hobbes vs locke on the state of nature", "war of all", "natural rights"),
        ("What separates dualism from reliabilism?", "distinct from anything", "reliable process"),
        ("Compare Aristotel and the Stoics on happiness", "whole life", "enough for happiness"),
        ("Is Locke's memory theory like Descartes's dualism?", "Locke", "two different substances"),
    ],
)
def test_each_side_of_a_comparison_is_quoted(philosophy, question, first, second):
    one, other = quotes(philosophy, question)
    assert first in one
    assert second in other


@pytest.mark.parametrize("absent", ["Mill", "Spinoza"])
def test_a_side_with_nothing_on_the_subject_is_said_to_be_missing(philosophy, absent):
    result = answer([philosophy], f"How do Kant and {absent} differ on lying?")
    [statement] = result.statements
    assert "lying is always wrong" in statement.text
    assert result.text.endswith(f"Not found: What did {absent} say about lying?")


def test_a_quote_that_is_only_near_the_subject_is_said_to_be(philosophy):
    result = answer([philosophy], "Compare Aristotle and Kant on virtue")
    assert "born" not in result.text
    assert "in accordance with virtue" in result.statements[0].text
    assert "good will" in result.statements[1].text
    assert "What did Kant say about virtue?" in result.note


def test_a_comparison_of_two_strangers_is_refused(philosophy):
    assert answer([philosophy], "Compare Vermeer and Monet on light").refused


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("What is physicalism?", "Physicalism is the view"),
        ("Define determinism", "Determinism is the thesis"),
        ("What does a Gettier case mean?", "A Gettier case is one"),
    ],
)
def test_a_definition_opens_with_the_sentence_that_defines(philosophy, question, opening):
    [quote] = quotes(philosophy, question)
    assert quote.startswith(opening)


def test_each_objection_is_quoted_from_its_own_passage(philosophy):
    found = quotes(philosophy, "What are the objections to utilitarianism?")
    assert len(found) == 2
    assert "injustice" in " ".join(found)
    assert "asks too much" in " ".join(found)


def test_a_view_that_nobody_objects_to_is_not_described_instead(philosophy):
    assert answer([philosophy], "What are the objections to the doctrine of the mean?").refused


def test_the_benchmark_wants_both_sides_or_word_of_the_missing_one(philosophy):
    def row(first, second):
        sides = [{"name": "Kant", "files": first}, {"name": "Mill", "files": second}]
        return {"question": "Kant vs Mill on lying", "kind": "comparison", "sides": sides}

    rows = [row(["kant.md"], ["utilitarianism.md"]), row(["kant.md"], []), row(["evil.md"], [])]
    assert [(x["questions"], x["right"]) for x in score(rows, philosophy)] == [(1, 0), (2, 1)]
