from dataclasses import dataclass


@dataclass(frozen=True)
class Argument:
    """Indexes into the paper's claims."""

    premises: tuple[int, ...]
    conclusion: int
