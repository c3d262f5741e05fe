"""What the negotiation asks its host to do."""

from dataclasses import dataclass

from ori.dialogue.effects import Refused, Speak
from ori.dialogue.outcomes import Next

__all__ = ["Effect", "Next", "Refused", "Request", "Reword", "Speak", "Suppress"]


@dataclass(frozen=True)
class Reword:
    """All that a model is shown. Answer with `Reworded(draft)`, or `Reworded("")` for none."""

    system: str
    user: str


@dataclass(frozen=True)
class Suppress:
    """Never call this number again. It holds even if the goodbye is not heard."""


Request = Reword
Effect = Speak | Refused | Suppress | Request
