"""A stereo recording: the caller on the left, Ori on the right."""

import io
from tempfile import TemporaryFile

import numpy as np
import soundfile
from django.core.files.base import ContentFile
from pipecat.frames.frames import Frame, InputAudioRawFrame, InterruptionFrame, OutputAudioRawFrame
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor

from calls.models import Call


class Recorder(FrameProcessor):
    """Ori's audio is sent ahead of time, so it is laid down where it will play, and cut alike."""

    def __init__(self, rate: int) -> None:
        super().__init__(enable_direct_mode=True)
        self._rate = rate
        self._caller, self._ori = TemporaryFile(), TemporaryFile()  # noqa: SIM115

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        match frame:
            case InputAudioRawFrame():
                self._caller.write(frame.audio)
            case OutputAudioRawFrame():
                self._ori.seek(max(self._ori.tell(), self._caller.tell()))
                self._ori.write(frame.audio)
            case InterruptionFrame():
                self._ori.seek(self._ori.truncate(self._caller.tell()))
        await self.push_frame(frame, direction)

    def save(self, call: Call) -> None:
        """After a failed transfer, this continues the recording that the call already has."""
        with self._caller, self._ori:
            self._ori.truncate(self._caller.tell())
            for track in (self._caller, self._ori):
                track.seek(0)
            stereo = np.column_stack(
                [np.frombuffer(track.read(), "<i2") for track in (self._caller, self._ori)]
            )
        call.refresh_from_db(fields=["recording"])
        earlier = call.recording.name
        if earlier:
            with call.recording.open() as file:
                stereo = np.concatenate([soundfile.read(file, dtype="int16")[0], stereo])
        wav = io.BytesIO()
        soundfile.write(wav, stereo, self._rate, format="WAV")
        call.recording.save(f"{call.pk}.wav", ContentFile(wav.getvalue()), save=False)
        call.save(update_fields=["recording"])
        if earlier:
            call.recording.storage.delete(earlier)
