from concurrent.futures import ThreadPoolExecutor

import pytest

from ori.ml.weights import WeightsUnavailable, converted


def test_those_who_ask_together_share_one_conversion(tmp_path):
    target, written = tmp_path / "new" / "model.onnx", []

    def write(draft):
        written.append(draft.write_text("whole"))

    with ThreadPoolExecutor(4) as pool:
        read = set(pool.map(lambda _: converted(target, write).read_text(), range(4)))

    assert (read, len(written)) == ({"whole"}, 1)


def test_a_conversion_that_fails_says_why_and_leaves_nothing(tmp_path):
    def write(draft):
        draft.write_text("half")
        raise OSError("No space left on device")

    with pytest.raises(WeightsUnavailable, match="No space left"):
        converted(tmp_path / "model.onnx", write)
    assert {path.name for path in tmp_path.iterdir()} <= {"model.onnx.lock"}


def test_what_a_killed_conversion_left_is_cleared(tmp_path):
    left = tmp_path / "model.onnx.draft"
    left.mkdir()
    (left / "model.onnx").write_text("half")

    target = converted(tmp_path / "model.onnx", lambda draft: draft.write_text("whole"))

    assert (target.read_text(), left.exists()) == ("whole", False)
