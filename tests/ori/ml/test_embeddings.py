import numpy as np
import pytest

from ori.ml.embeddings import embedder


def test_rows_are_unit_vectors_that_put_like_with_like():
    sink, tap, flight = rows = embedder().embed(
        ["my sink leaks", "a dripping tap", "book a flight"]
    )
    assert np.linalg.norm(rows, axis=1) == pytest.approx(1)
    assert sink @ tap > sink @ flight + 0.2


def test_a_vector_does_not_depend_on_its_neighbours():
    [alone] = embedder().embed(["my sink leaks"])
    assert (embedder().embed(["", "word " * 5000, "my sink leaks"])[2] == alone).all()
    assert embedder().embed([]).shape == (0, 384)
