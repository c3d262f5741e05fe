"""A WebRTC call with aiortc as the browser, on loopback, against a worker in this process."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest
from aiortc import RTCConfiguration, RTCPeerConnection, RTCSessionDescription
from aiortc.mediastreams import AudioStreamTrack
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from calls.models import Call
from calls.simulation.phone import spoken
from calls.speech.codec import mulaw_decode
from calls.voice import slots
from calls.voice.dispatch import NoFreeWorker, start_browser_call
from calls.voice.tasks import run_call
from calls.voice.threads import with_database
from calls.voice.worker import VoiceWorker
from ori.ops.embedded.daemon import wait_for
from tenants.scope import tenant_scope

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]

FRAME = 160


class Microphone(AudioStreamTrack):
    """aiortc's own track gives silence in real time, and this fills it with what is to be said."""

    def __init__(self):
        super().__init__()
        self.pending = bytearray()

    async def recv(self):
        silence = await super().recv()
        silence.planes[0].update(bytes(self.pending[: 2 * FRAME]).ljust(2 * FRAME, b"\0"))
        del self.pending[: 2 * FRAME]
        return silence


@pytest.fixture
def worker(settings, monkeypatch):
    settings.ORI_WEBRTC_ADDRESSES = ["127.0.0.1"]
    worker = VoiceWorker(threads=1)
    with ThreadPoolExecutor() as celery:
        monkeypatch.setattr(
            run_call, "apply_async", lambda ids, **_: celery.submit(worker.run_call, *ids)
        )
        worker.open()
        assert wait_for(slots.has_worker, 60)
        yield worker
        worker.close()


@pytest.fixture
def call(plumbing):
    return Call.objects.create(tenant=plumbing, channel=Call.Channel.BROWSER)


async def eventually(condition):
    assert await with_database(wait_for, condition, 120)


def slot_is_free():
    with suppress(NoFreeWorker):
        return slots.reserve()


async def test_a_browser_is_greeted_is_heard_and_frees_its_slot(worker, call):
    peer, microphone = RTCPeerConnection(RTCConfiguration(iceServers=[])), Microphone()
    peer.addTrack(microphone)
    await peer.setLocalDescription(await peer.createOffer())
    offer = {"sdp": peer.localDescription.sdp, "type": "offer"}
    with tenant_scope(call.tenant_id):
        await peer.setRemoteDescription(
            RTCSessionDescription(**await start_browser_call(call, offer))
        )
        with pytest.raises(NoFreeWorker):
            await start_browser_call(call, offer)

        speaker = peer.getReceivers()[0].track
        async with asyncio.timeout(120):
            while np.abs((await speaker.recv()).to_ndarray()).max() < 2000:
                pass
        microphone.pending += mulaw_decode(spoken("My kitchen sink is leaking."))
        await eventually(lambda: call.turns.filter(heard__icontains="leaking").exists())
        await eventually(lambda: call.turns.exclude(latency_ms=None).exists())

        await peer.close()
        await eventually(lambda: Call.objects.filter(ended_at__isnull=False, trouble="").exists())
        await eventually(slot_is_free)


async def test_a_broken_offer_frees_its_slot(worker, call):
    with tenant_scope(call.tenant_id):
        with pytest.raises(NoFreeWorker):
            await start_browser_call(call, {"sdp": "v=0\r\nm=nonsense", "type": "offer"})
        await eventually(slot_is_free)


async def test_the_workers_socket_needs_a_token(worker):
    with pytest.raises(InvalidStatus, match="403"):
        await connect(f"ws://{worker.address}", proxy=None)
