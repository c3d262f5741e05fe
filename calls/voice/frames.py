"""What Ori adds to Pipecat's frames, to know when a line has been heard."""

from dataclasses import dataclass

from pipecat.frames.frames import DataFrame, SystemFrame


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
