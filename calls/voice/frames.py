"""What Ori adds to Pipecat's frames to know when a line was heard, and the wire that they cross."""

import asyncio
from abc import ABC, abstractmethod
from dataclasses import dataclass

from pipecat.frames.frames import DataFrame, SystemFrame
from pipecat.processors.frame_processor import FrameProcessor


@dataclass
class LineFrame(DataFrame):
    """A line for the local voice to say, unless a hosted voice just has."""

    text: str
    mark: str
    likely_next: tuple[str, ...] = ()


@dataclass
class LineAudibleFrame(SystemFrame):
    """Sent upstream with a line's first audio."""


@dataclass
class MarkFrame(DataFrame):
    """Follows a line's last audio."""

    mark: str


@dataclass
class MarkReturnedFrame(SystemFrame):
    mark: str


class Wire(ABC):
    """How one call's audio comes and goes: the two ends of its pipeline."""

    rate: int
    head: list[FrameProcessor]
    tail: list[FrameProcessor]

    def __init__(self) -> None:
        self.connected = asyncio.Event()
        self.gone = asyncio.Event()
        # False when the wire broke, and the caller may well still be there.
        self.hung_up = False

    @abstractmethod
    async def close(self) -> None: ...
