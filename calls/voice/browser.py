"""WebRTC, straight between a browser and the worker."""

import asyncio

from aioice import ice
from django.conf import settings
from pipecat.frames.frames import Frame
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.transports.base_transport import TransportParams
from pipecat.transports.smallwebrtc.connection import IceServer, SmallWebRTCConnection
from pipecat.transports.smallwebrtc.transport import SmallWebRTCTransport

from calls.voice.frames import MarkFrame, MarkReturnedFrame, Wire
from ori.net.ice import ice_servers

# An allowance for the browser's jitter buffer and the network, both ways.
ROUND_TRIP_S = 0.25

_interface_addresses = ice.get_host_addresses


def _offered_addresses(use_ipv4: bool, use_ipv6: bool) -> list[str]:
    return (
        settings.ORI_WEBRTC_ADDRESSES or _interface_addresses(use_ipv4, use_ipv6) or ["127.0.0.1"]
    )


# aiortc has no setting for this, and leaves loopback out even when there is nothing else.
ice.get_host_addresses = _offered_addresses


class BrowserWire(Wire):
    rate = 16000

    def __init__(self) -> None:
        super().__init__()
        self._peer = SmallWebRTCConnection([IceServer(**each) for each in ice_servers()])
        params = TransportParams(audio_in_enabled=True, audio_out_enabled=True)
        transport = SmallWebRTCTransport(self._peer, params)
        transport.add_event_handler("on_client_connected", self._on_connected)
        transport.add_event_handler("on_client_disconnected", self._on_disconnected)
        self.head = [transport.input()]
        self.tail = [transport.output(), MarkEcho()]

    async def answer(self, offer: dict[str, str]) -> dict[str, str]:
        await self._peer.initialize(offer["sdp"], offer["type"])
        description = self._peer.pc.localDescription
        return {"sdp": description.sdp, "type": description.type}

    async def close(self) -> None:
        await self._peer.disconnect()  # type: ignore[no-untyped-call]

    async def _on_connected(self, *_: object) -> None:
        self.connected.set()

    async def _on_disconnected(self, *_: object) -> None:
        self.hung_up = True
        self.gone.set()


class MarkEcho(FrameProcessor):
    """The transport plays in real time, so a mark that gets past it follows audio that has gone."""

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, MarkFrame):
            await asyncio.sleep(ROUND_TRIP_S)
            await self.push_frame(MarkReturnedFrame(frame.mark), FrameDirection.UPSTREAM)
        else:
            await self.push_frame(frame, direction)
