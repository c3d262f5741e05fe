"""BERT, RoBERTa, DeBERTa v3 and MPNet checkpoints as ONNX graphs, without torch.

A graph reads one unpadded sequence, so a pair's score never depends on what else was scored.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ori.ml.cross_encoders.runtime import MAX_TOKENS
from ori.ml.onnx_graph import Graph, Weights


def export(config: dict[str, Any], tensors: dict[str, Weights]) -> bytes:
    families = {"bert": Bert, "roberta": Roberta, "deberta-v2": Deberta, "mpnet": MPNet}
    return families[config["model_type"]](config, tensors).build()


class Bert(Graph):
    projections = ("query", "key", "value")
    # The terms that are summed into an attention score.
    attention_terms = 1
    pooling = "Tanh"

    def __init__(self, config: dict[str, Any], tensors: dict[str, Weights]) -> None:
        super().__init__()
        self.config = config
        prefix = type(self).__name__.lower() + "."
        self.tensors = {name.removeprefix(prefix): each for name, each in tensors.items()}
        self.heads: int = config["num_attention_heads"]
        self.head_size: int = config["hidden_size"] // self.heads
        self.length = self.op("Shape", "ids")

    def build(self) -> bytes:
        words = self.look_up(self.tensors["embeddings.word_embeddings.weight"], "ids")
        rows = self.normalise(self.place(words), "embeddings")
        for index in range(self.config["num_hidden_layers"]):
            layer = f"encoder.layer.{index}"
            rows = self.merge(rows, self.attend(rows, layer), f"{layer}.attention.output")
            wide = self.op("Gelu", self.dense(rows, f"{layer}.intermediate.dense"))
            rows = self.merge(rows, wide, f"{layer}.output")
        return self.finish({"ids": np.int64, "segments": np.int64}, [self.conclude(rows)])

    def place(self, words: str) -> str:
        table = self.tensors["embeddings.position_embeddings.weight"][-MAX_TOKENS:]
        placed = self.op("Add", words, self.op("Slice", table, [0], self.length))
        return self.op("Add", placed, self.segment_vectors())

    def segment_vectors(self) -> str:
        return self.op(
            "Gather", self.tensors["embeddings.token_type_embeddings.weight"], "segments"
        )

    def attend(self, rows: str, layer: str) -> str:
        names = [f"{layer}.attention.self.{each}" for each in self.projections]
        query, key, value = (self.by_head(self.dense(rows, name)) for name in names)
        scale = np.float32((self.head_size * self.attention_terms) ** -0.5)
        weights = self.op("Softmax", self.op("Mul", self.affinity(query, key, names), scale))
        mixed = self.op("Transpose", self.op("MatMul", weights, value), perm=[1, 0, 2])
        return self.op("Reshape", mixed, [0, -1])

    def affinity(self, query: str, key: str, names: list[str]) -> str:
        return self.op("MatMul", query, self.flip(key))

    def conclude(self, rows: str) -> str:
        """Logits: a start and an end for each token, or one row of classes."""
        if "qa_outputs.weight" in self.tensors:
            return self.exact(rows, "qa_outputs")
        first = self.op("Slice", rows, [0], [1])
        return self.exact(self.op(self.pooling, self.exact(first, "pooler.dense")), "classifier")

    def merge(self, rows: str, update: str, name: str) -> str:
        return self.normalise(self.op("Add", rows, self.dense(update, f"{name}.dense")), name)

    def normalise(self, rows: str, name: str) -> str:
        epsilon = self.config["layer_norm_eps"]
        return self.op("LayerNormalization", rows, *self.pair(f"{name}.LayerNorm"), epsilon=epsilon)

    def dense(self, rows: str, name: str) -> str:
        return self.linear(rows, *self.pair(name))

    def exact(self, rows: str, name: str) -> str:
        return self.op("Gemm", rows, *self.pair(name), transB=1)

    def by_head(self, rows: str) -> str:
        return self.op("Transpose", self.op("Reshape", rows, [0, self.heads, -1]), perm=[1, 0, 2])

    def flip(self, matrices: str) -> str:
        return self.op("Transpose", matrices, perm=[0, 2, 1])

    def pair(self, name: str) -> tuple[Weights, Weights]:
        return self.tensors[f"{name}.weight"], self.tensors[f"{name}.bias"]


class Roberta(Bert):
    def segment_vectors(self) -> str:
        return self.constant(self.tensors["embeddings.token_type_embeddings.weight"][0])


class Deberta(Bert):
    """Knows a token's place only by its distance from the token that attends to it."""

    projections = ("query_proj", "key_proj", "value_proj")
    attention_terms = 3
    pooling = "Gelu"

    def __init__(self, config: dict[str, Any], tensors: dict[str, Weights]) -> None:
        super().__init__(config, tensors)
        table = self.tensors["encoder.rel_embeddings.weight"]
        gain, bias = self.pair("encoder.LayerNorm")
        spread = np.sqrt(table.var(axis=1, keepdims=True) + config["layer_norm_eps"])
        self.distances = (table - table.mean(axis=1, keepdims=True)) / spread * gain + bias
        square = self.op("Concat", self.length, self.length, axis=0)
        buckets = self.op("Slice", _buckets(config["position_buckets"]), [0, 0], square)
        self.buckets = self.op("Expand", buckets, [self.heads, 1, 1])
        self.flipped_buckets = self.flip(self.buckets)

    def place(self, words: str) -> str:
        return words

    def affinity(self, query: str, key: str, names: list[str]) -> str:
        of_queries = self.against_distances(query, names[1], self.buckets)
        of_keys = self.against_distances(key, names[0], self.flipped_buckets)
        by_distance = self.op("Add", of_queries, self.flip(of_keys))
        return self.op("Add", super().affinity(query, key, names), by_distance)

    def against_distances(self, content: str, projection: str, buckets: str) -> str:
        weight, bias = self.pair(projection)
        projected = (self.distances @ weight.T + bias).reshape(-1, self.heads, self.head_size)
        scores = self.op("MatMul", content, projected.transpose(1, 2, 0).astype(np.float32))
        return self.op("GatherElements", scores, buckets, axis=2)


class MPNet(Bert):
    """A sentence encoder. Each head adds a bias for how far apart two tokens are."""

    projections = ("q", "k", "v")

    def __init__(self, config: dict[str, Any], tensors: dict[str, Weights]) -> None:
        as_bert = {
            "attention.attn.o.": "attention.output.dense.",
            "attention.attn.": "attention.self.",
            "attention.LayerNorm": "attention.output.LayerNorm",
        }
        for own, usual in as_bert.items():
            tensors = {name.replace(own, usual): each for name, each in tensors.items()}
        super().__init__(config, tensors)
        square = self.op("Concat", self.length, self.length, axis=0)
        buckets = self.op("Slice", _mpnet_buckets(), [0, 0], square)
        # Scaled up, as it is added before the scores are scaled down.
        biases = tensors["encoder.relative_attention_bias.weight"] * np.float32(self.head_size**0.5)
        self.biases = self.op("Gather", biases.T, buckets, axis=1)

    def segment_vectors(self) -> str:
        return self.constant(np.float32(0))

    def affinity(self, query: str, key: str, names: list[str]) -> str:
        return self.op("Add", super().affinity(query, key, names), self.biases)

    def conclude(self, rows: str) -> str:
        return self.op("ReduceMean", rows, [0])


def _mpnet_buckets() -> NDArray[np.int64]:
    """Sixteen for each direction: eight exact, and the rest growing up to 128 tokens apart."""
    distance = np.subtract.outer(np.arange(MAX_TOKENS), np.arange(MAX_TOKENS))
    far = 8 + (8 * np.log(np.maximum(abs(distance), 8) / 8) / np.log(16)).astype(int)
    rows = np.where(abs(distance) < 8, abs(distance), np.minimum(far, 15)) + 16 * (distance < 0)
    return np.asarray(rows, dtype=np.int64)


def _buckets(count: int) -> NDArray[np.int64]:
    """For each two tokens, their distance's row: its own when near, and a shared one when far."""
    distance = np.subtract.outer(np.arange(MAX_TOKENS), np.arange(MAX_TOKENS))
    near = count // 2
    growth = np.log(np.maximum(abs(distance), near) / near) / np.log((MAX_TOKENS - 1) / near)
    far = (np.ceil(growth * (near - 1)) + near) * np.sign(distance)
    rows = np.where(abs(distance) <= near, distance, far) + count
    return np.asarray(rows.clip(0, 2 * count - 1), dtype=np.int64)
