from dataclasses import dataclass
from typing import Self

from ori.files.plaintext import Unreadable


class TooDemanding(Unreadable):
    """The reader used up its allowance."""


class ReaderFailed(Exception):
    """The reader raised an error. Only its kind is kept, since its message may quote the file."""


@dataclass(frozen=True)
class Allowance:
    cpu_s: int
    memory_mb: int
    result_mb: int

    @classmethod
    def for_file(cls, data: bytes, *, most_s: int) -> Self:
        """It grows with the file, so a small one that stands for a huge one is stopped soon."""
        mb = len(data) / 2**20
        return cls(min(most_s, round(20 + 120 * mb)), round(512 + 30 * mb), round(32 + 8 * mb))
