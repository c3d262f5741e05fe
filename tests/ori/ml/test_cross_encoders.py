import subprocess
import sys

import pytest

from ori.ml.cross_encoders import find_answer, infer, relevance

BRIDGE = "The bridge was opened in 1932. It was designed by Marta Olsen and carries two railways."


def test_the_ranker_gives_the_scores_on_its_publishers_card():
    question = "How many people live in Berlin?"
    answer = (
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square "
        "kilometers."
    )
    assert relevance(question, answer) == pytest.approx(8.61, abs=0.3)
    assert relevance(question, "Berlin is well known for its museums.") == pytest.approx(
        -4.32, abs=0.3
    )


def test_the_reader_points_at_the_answer_or_says_there_is_none():
    span = find_answer("Who designed the bridge?", BRIDGE)
    assert BRIDGE[span.start : span.end] == "Marta Olsen"
    assert span.margin > 5
    assert find_answer("Who demolished the bridge?", BRIDGE).margin < 0
    assert find_answer("Who?", "").margin < 0


@pytest.mark.parametrize("padding", ["", "The river is wide and slow here. " * 30])
def test_the_judge_tells_the_three_relations_apart_however_far_back_the_evidence(padding):
    premise = f"{BRIDGE} {padding}"
    assert infer(premise, "Marta Olsen designed the bridge.").entailment > 0.8
    assert infer(premise, "The bridge was opened in 1950.").contradiction > 0.8
    assert infer(premise, "Marta Olsen had two children.").entailment < 0.2


def test_text_longer_than_a_model_can_read_is_cut_short():
    assert (
        find_answer("When was the bridge opened?", BRIDGE + " Trains cross it." * 400).start == 25
    )


def test_the_exporter_is_not_imported_until_it_is_needed():
    script = "import sys, ori.ml.cross_encoders; sys.exit('onnx' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
