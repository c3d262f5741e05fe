import asyncio
import json

from websockets.asyncio.server import serve

from calls.telephony.relay import relay
from calls.voice.slots import Slot


async def test_the_worker_gets_the_stop_even_when_twilio_has_gone_mid_reply():
    received, inbox = [], asyncio.Queue()

    async def worker(socket):
        await socket.send("Ori's audio")
        received.extend([json.loads(message)["event"] async for message in socket])

    def from_twilio(**message):
        inbox.put_nowait({"type": "websocket.receive", "text": json.dumps(message)})

    async def to_twilio(message):
        if message["type"] == "websocket.send":
            from_twilio(event="stop")
            inbox.put_nowait({"type": "websocket.disconnect"})
            raise BrokenPipeError

    async with serve(worker, "127.0.0.1", 0) as server:
        slot = Slot(f"127.0.0.1:{server.sockets[0].getsockname()[1]}", "slot", "CA1")
        inbox.put_nowait({"type": "websocket.connect"})
        from_twilio(event="connected")
        parameters = {"token": slot.token()}
        from_twilio(event="start", start={"callSid": "CA1", "customParameters": parameters})
        await relay({}, inbox.get, to_twilio)
    assert received == ["start", "stop"]
