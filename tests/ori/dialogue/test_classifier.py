import os
import time

import pytest

from ori.dialogue.readers import classifier
from ori.dialogue.readers.classifier import Topic, classify, examples


@pytest.mark.parametrize("topic", [Topic.REASON, Topic.URGENCY, Topic.PROSPECT])
def test_no_example_has_two_labels(topic):
    labelled = {(text.casefold(), label) for text, label in examples(topic)}
    assert len(labelled) == len(dict(labelled))


@pytest.mark.parametrize("said", ["", "🙂", "\x00", "leak " * 2000])
def test_any_text_has_odds(said):
    assert sum(classify(Topic.URGENCY, said).values()) == pytest.approx(1, abs=1e-4)


def test_only_fitted_files_that_nobody_has_used_lately_are_removed(tmp_path):
    in_use, recent, stale = (tmp_path / f"reason-{version}.joblib" for version in "abc")
    for path, days in ((in_use, 30), (recent, 1), (stale, 30)):
        path.touch()
        os.utime(path, (time.time() - days * 24 * 3600,) * 2)

    classifier._prune(in_use)

    assert set(tmp_path.iterdir()) == {in_use, recent}
