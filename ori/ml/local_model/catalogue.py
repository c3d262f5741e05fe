"""The models that Ori can fetch for itself, each prepared once for the machine."""

from functools import partial
from pathlib import Path

from ori.config import home
from ori.config.home import SetupError
from ori.ml.local_model.conversion import convert
from ori.ml.weights import converted

MODELS = {
    "smollm2-135m": "HuggingFaceTB/SmolLM2-135M-Instruct",
    "smollm2-360m": "HuggingFaceTB/SmolLM2-360M-Instruct",
    "smollm2-1.7b": "HuggingFaceTB/SmolLM2-1.7B-Instruct",
}
DEFAULT = "smollm2-360m"


def weights_for(choice: str) -> Path:
    """The GGUF file for a name in MODELS, or for a path to one."""
    if (name := choice.lower()) in MODELS:
        return converted(home.cache_dir() / "chat" / f"{name}.gguf", partial(convert, MODELS[name]))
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
