import io
import json

from django.core.management import call_command

from referee.benchmarks import _scores as scores
from referee.benchmarks._cases import Case, glossary_cases
from referee.verdicts import Judgement, Verdict
from tests.referee.verdicts.conftest import BRIDGE

SUPPORTED, CONTRADICTED, NOT_ADDRESSED = Verdict


def test_the_scores_match_a_worked_example():
    judged = [
        (Case(due, "", (due,), ""), Judgement(given, False, confidence, ()))
        for due, given, confidence in [
            (SUPPORTED, SUPPORTED, 0.9),
            (CONTRADICTED, SUPPORTED, 0.9),
            (CONTRADICTED, CONTRADICTED, 0.6),
            (NOT_ADDRESSED, NOT_ADDRESSED, 1.0),
        ]
    ]
    assert scores.macro_f1(judged) == round((2 / 3 + 2 / 3 + 1) / 3, 3)
    assert scores.false_called_supported(judged) == scores.wrong(judged, [SUPPORTED]) == 0.5
    assert scores.calibration_error(judged) == round((0.8 + 0.4) / 4, 3)
    assert list(scores.confusion(judged)["contradicted"].values()) == [1, 1, 0]


def test_a_glossary_gives_true_negated_and_mismatched_claims():
    glossary = [
        {"term": "weir", "definition": "a low dam. Most are stone.", "document": "a.md"},
        {"term": "Ford", "definition": "A shallow crossing", "document": "b.md"},
        {"term": "lock", "definition": "a gated chamber", "document": "missing.md"},
    ]
    assert [case[:2] for case in glossary_cases(glossary, {"a.md", "b.md"})] == [
        ("true", "Weir is a low dam."),
        ("mismatched", "Weir is a shallow crossing."),
        ("true", "Ford is a shallow crossing."),
        ("negated", "Ford is not a shallow crossing."),
    ]


def test_the_benchmark_runs_from_corpus_to_confusion_matrix(transactional_db, tmp_path):
    (folder := tmp_path / "scifact").mkdir()
    (folder / "corpus.jsonl").write_text(json.dumps({"id": "1", "title": "", "text": BRIDGE}))
    claims = {
        "The Aldwick bridge opened in 1932.": SUPPORTED,
        "The Aldwick bridge opened in 1975.": CONTRADICTED,
        "Copper prices fell.": NOT_ADDRESSED,
    }
    lines = [json.dumps({"text": k, "expect": v, "documents": []}) for k, v in claims.items()]
    (folder / "claims.jsonl").write_text("\n".join(lines))
    out = io.StringIO()
    call_command("bench", "--json", "verdicts", str(tmp_path), "--only", "scifact", stdout=out)
    shipped, unseen, _ = map(json.loads, out.getvalue().splitlines())
    assert shipped["macro_f1"] == 1
    assert shipped["contradicted claims called"]["contradicted"] == 1
    assert (unseen["weights"], unseen["claims"]) == ("held out", 3)
