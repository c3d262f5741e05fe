"""Running a model that reads two texts together."""

import json
import threading
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from django.utils.module_loading import import_string
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Encoding

from ori.config import home
from ori.ml.embeddings import load_graph, load_tokenizer
from ori.ml.weights import converted, fetch

MAX_TOKENS = 512
# By name, since `onnx` is slow to import and is needed once for each model.
EXPORT = "ori.ml.cross_encoders.export.export"
# Part of each exported file's name. Raise it when the graphs change.
EXPORT_VERSION = 1


class CrossEncoder:
    def __init__(self, repository: str) -> None:
        self._tokenizer = load_tokenizer(repository, MAX_TOKENS)
        self._session = load_graph(exported(repository))
        # Publishers put their classes in different orders.
        self.labels: list[str] = list(_config(repository).get("id2label", {}).values())

    def run(self, first: str, second: str | None = None) -> tuple[Encoding, NDArray[np.float32]]:
        """The pair's tokens and logits. The longer text is cut short if they do not fit."""
        tokens = self._tokenizer.encode(first, second)
        feed = {"ids": tokens.ids, "segments": tokens.type_ids}
        [logits] = self._session.run(None, {k: np.array(v, np.int64) for k, v in feed.items()})
        return tokens, logits


def exported(repository: str) -> Path:
    """The model's graph, made from its publisher's weights the first time."""
    name = f"{repository.replace('/', '--')}.{EXPORT_VERSION}.onnx"
    return converted(home.cache_dir() / "cross-encoders" / name, partial(_export, repository))


def _export(repository: str, target: Path) -> None:
    published = load_file(fetch(repository, "model.safetensors"))
    tensors = {name: each.astype(np.float32, copy=False) for name, each in published.items()}
    target.write_bytes(import_string(EXPORT)(_config(repository), tensors))


def _config(repository: str) -> dict[str, Any]:
    return dict(json.loads(fetch(repository, "config.json").read_text()))


_loaded: dict[str, CrossEncoder] = {}
_loading: dict[str, threading.Lock] = {}


def cross_encoder(repository: str) -> CrossEncoder:
    """The process's one warm copy. Safe to share between threads."""
    with _loading.setdefault(repository, threading.Lock()):
        if repository not in _loaded:
            _loaded[repository] = CrossEncoder(repository)
        return _loaded[repository]
