"""Running a model that reads two texts together."""

import json
import sys
import threading
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Encoding

from ori import home
from ori.cross_encoders.export import MAX_TOKENS, export
from ori.onnx_models import load_graph, load_tokenizer
from ori.weights import fetch

# Part of each exported file's name. Raise it when the graphs change.
EXPORT_VERSION = 1


class CrossEncoder:
    def __init__(self, repository: str) -> None:
        self._tokenizer = load_tokenizer(repository, MAX_TOKENS)
        self._session = load_graph(exported(repository))
        # Publishers put their classes in different orders.
        self.labels: list[str] = list(_config(repository).get("id2label", {}).values())

    def run(self, first: str, second: str) -> tuple[Encoding, NDArray[np.float32]]:
        """The pair's tokens and logits. The longer text is cut short if they do not fit."""
        tokens = self._tokenizer.encode(first, second)
        feed = {"ids": tokens.ids, "segments": tokens.type_ids}
        [logits] = self._session.run(None, {k: np.array(v, np.int64) for k, v in feed.items()})
        return tokens, logits


def exported(repository: str) -> Path:
    """The model's graph, made from its publisher's weights the first time."""
    folder = home.cache_dir() / "cross-encoders"
    path = folder / f"{repository.replace('/', '--')}.{EXPORT_VERSION}.onnx"
    if path.exists():
        return path
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path}.lock"):
        if not path.exists():
            published = load_file(fetch(repository, "model.safetensors"))
            tensors = {k: v.astype(np.float32, copy=False) for k, v in published.items()}
            print(f"Converting {repository}", file=sys.stderr, flush=True)
            unfinished = path.with_suffix(".part")
            unfinished.write_bytes(export(_config(repository), tensors))
            unfinished.replace(path)
    return path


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
