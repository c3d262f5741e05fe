"""Loading the parts of a local text model."""

from pathlib import Path

import onnxruntime
from tokenizers import Tokenizer

from ori.weights import fetch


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
