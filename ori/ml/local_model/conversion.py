"""Rewrite a SmolLM2 checkpoint as 8-bit GGUF with numpy: llama.cpp's converter needs torch."""

import json
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401 (teaches numpy the checkpoint's bfloat16)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from ori.ml.weights import fetch

EIGHT_BITS = gguf.GGMLQuantizationType.Q8_0


def convert(repo: str, target: Path) -> None:
    config = _read_json(repo, "config.json")
    writer = gguf.GGUFWriter(target, "llama", use_temp_file=True)
    writer.add_name(repo.rpartition("/")[2])
    _add_shape(writer, config)
    _add_tokenizer(writer, repo, config)
    _add_weights(writer, fetch(repo, "model.safetensors"), config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _read_json(repo: str, filename: str) -> Any:
    return json.loads(fetch(repo, filename).read_bytes())


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def _add_tokenizer(writer: gguf.GGUFWriter, repo: str, config: dict[str, Any]) -> None:
    tokenizer = _read_json(repo, "tokenizer.json")
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if each in special else gguf.TokenType.NORMAL for each in tokens]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(_read_json(repo, "tokenizer_config.json")["chat_template"])


def _add_weights(writer: gguf.GGUFWriter, checkpoint: Path, config: dict[str, Any]) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    head_size = config["hidden_size"] // config["num_attention_heads"]
    with safe_open(checkpoint, framework="numpy") as tensors:
        for name in tensors.keys():  # noqa: SIM118 (not a dict)
            weights = tensors.get_tensor(name).astype(np.float32)
            if name.endswith(("q_proj.weight", "k_proj.weight")):
                weights = _pair_rotary_rows(weights, head_size)
            gguf_name = f"{names[name.removesuffix('.weight')]}.weight"
            if weights.ndim == 1:
                writer.add_tensor(gguf_name, weights)
            else:
                rounded = gguf.quantize(weights, EIGHT_BITS)
                writer.add_tensor(gguf_name, rounded, raw_dtype=EIGHT_BITS)


def _pair_rotary_rows(weights: NDArray[Any], head_size: int) -> NDArray[Any]:
    """The checkpoint rotates a head's first half against its second; llama.cpp, neighbours."""
    halves = weights.reshape(-1, 2, head_size // 2, weights.shape[1])
    return halves.swapaxes(1, 2).reshape(weights.shape)
