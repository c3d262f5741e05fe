import asyncio
from abc import ABC, abstractmethod

from pipecat.processors.frame_processor import FrameProcessor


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
