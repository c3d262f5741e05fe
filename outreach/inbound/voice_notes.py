"""A voice note's samples. It runs in a confined process, so it needs no settings."""

from io import BytesIO

RATE = 16_000
# What phones send. A playlist is also "audio", and would have FFmpeg open the addresses in it.
ONLY = {"format_whitelist": "ogg,amr,mp3,mov,aac,wav,matroska,caf", "protocol_whitelist": "none"}


def decode(data: bytes, most_s: int) -> tuple[bytes, bool]:
    """Mono 16-bit samples from its start, and whether that is the whole of it."""
    import av  # Here, so that only the confined process has FFmpeg in its memory.

    resampler = av.AudioResampler(format="s16", layout="mono", rate=RATE)
    pcm16, most = bytearray(), 2 * RATE * most_s
    with av.open(BytesIO(data), "r", container_options=ONLY) as container:
        for frame in container.decode(audio=0):
            for samples in resampler.resample(frame):
                pcm16 += samples.to_ndarray().tobytes()
            if len(pcm16) > most:
                return bytes(pcm16[:most]), False
    return bytes(pcm16), True
