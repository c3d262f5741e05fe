"""The models that Ori can fetch for itself, each prepared once for the machine."""

import sys
from pathlib import Path

from ori import home
from ori.embedded.locks import exclusively
from ori.home import SetupError
from ori.local_model.conversion import convert

MODELS = {
    "smollm2-135m": "HuggingFaceTB/SmolLM2-135M-Instruct",
    "smollm2-360m": "HuggingFaceTB/SmolLM2-360M-Instruct",
    "smollm2-1.7b": "HuggingFaceTB/SmolLM2-1.7B-Instruct",
}
DEFAULT = "smollm2-360m"


def weights_for(choice: str) -> Path:
    """The GGUF file for a name in MODELS, or for a path to one."""
    if (name := choice.lower()) in MODELS:
        return _prepared(name)
    path = Path(choice).expanduser().absolute()
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as error:
        raise SetupError(
            f"Cannot read {choice}: {error.strerror}. Name a GGUF file or {', '.join(MODELS)}."
        ) from error
    if magic != b"GGUF":
        raise SetupError(f"{choice} is not a GGUF file.")
    return path


def _prepared(name: str) -> Path:
    folder = home.cache_dir() / "chat"
    weights = folder / f"{name}.gguf"
    if weights.exists():
        return weights
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with exclusively(weights.with_suffix(".lock")):
            if not weights.exists():
                print(f"Preparing {MODELS[name]} (first use only)", file=sys.stderr)
                draft = weights.with_suffix(".draft")
                convert(MODELS[name], draft)
                draft.rename(weights)
    except OSError as error:
        raise SetupError(f"Cannot prepare {name} in {folder}: {error}") from error
    return weights
