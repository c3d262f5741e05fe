from collections.abc import Sequence
from dataclasses import dataclass

from ori.chat import Chat
from referee.claims import Claim


@dataclass(frozen=True)
class Argument:
    """Indexes into the paper's claims."""

    premises: tuple[int, ...]
    conclusion: int


def reconstruct(text: str, claims: Sequence[Claim], *, chat: Chat | None = None) -> list[Argument]:
    return [
        Argument((index - 1,), index)
        for index, claim in enumerate(claims)
        if index and text.startswith(("Therefore", "Thus", "Hence", "So "), claim.start)
    ]
