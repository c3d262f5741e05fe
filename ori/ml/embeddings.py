"""Sentence embeddings: the local ONNX model, and what any other must offer."""

import threading
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Protocol, TypeVar

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ori.ml.weights import fetch


def load_tokenizer(repository: str, max_tokens: int) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(fetch(repository, "tokenizer.json")))
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)
    return tokenizer


def load_graph(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # One thread leaves the other cores to live calls. Callers may run it from several threads.
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


Vectors = NDArray[np.float32]

DEFAULT = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 256


class Embedder(Protocol):
    def embed(self, texts: Sequence[str]) -> Vectors:
        """One row of unit length for each text."""


def unit_rows(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), dtype=np.float32)


class LocalEmbedder:
    """A mean-pooled sentence encoder, from a repository that holds its int8 ONNX export."""

    def __init__(self, repository: str) -> None:
        self._tokenizer = load_tokenizer(repository, MAX_TOKENS)
        self._session = load_graph(fetch(repository, "onnx/model_quantized.onnx"))
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._dimensions: int = self._session.get_outputs()[0].shape[-1]

    def embed(self, texts: Sequence[str]) -> Vectors:
        # Int8 scales are chosen per batch, so a text's vector would depend on its neighbours.
        rows = [self._embed_one(text) for text in texts]
        return unit_rows(np.stack(rows)) if rows else np.empty((0, self._dimensions), np.float32)

    def in_context(self, text: str, starts: Sequence[int]) -> Vectors:
        """A row for the token at each of these characters, as its neighbours colour it."""
        encoding = self._tokenizer.encode(text)
        places = [encoding.char_to_token(start) or 0 for start in starts]
        return unit_rows(self._tokens(encoding.ids)[places])

    def _embed_one(self, text: str) -> Vectors:
        return np.asarray(self._tokens(self._tokenizer.encode(text).ids).mean(axis=0))

    def _tokens(self, token_ids: list[int]) -> Vectors:
        ids = np.array([token_ids], dtype=np.int64)
        feed = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        tokens = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0]
        return np.asarray(tokens, dtype=np.float32)


_loaded: dict[str, LocalEmbedder] = {}
_loading = threading.Lock()


def embedder(name: str = DEFAULT) -> LocalEmbedder:
    """The process's one warm copy of a local model. Safe to share between threads."""
    with _loading:
        if name not in _loaded:
            _loaded[name] = LocalEmbedder(name)
        return _loaded[name]


Label = TypeVar("Label", bound=Hashable)


def nearest(
    text: str, examples: Mapping[Label, Sequence[str]], *, floor: float, margin: float
) -> Label | None:
    """The label whose best example has a cosine of `floor` or more and leads by `margin`."""
    (vector,) = embedder().embed([text])
    scores = {
        label: float((_embedded(tuple(sentences)) @ vector).max())
        for label, sentences in examples.items()
    }
    best = max(scores, key=scores.__getitem__)
    runner_up = max((score for label, score in scores.items() if label != best), default=0.0)
    return best if scores[best] >= max(floor, runner_up + margin) else None


@lru_cache(maxsize=256)
def _embedded(sentences: tuple[str, ...]) -> Vectors:
    return embedder().embed(sentences)
