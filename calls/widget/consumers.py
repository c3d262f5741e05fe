"""The studio's call socket, opened to a website's visitor by their pass."""

import asyncio
import re
from ipaddress import ip_address
from typing import Any
from uuid import UUID

from calls.models import Call
from calls.studio.consumers import CallerConsumer, Refusal
from calls.studio.messages import Start
from calls.widget import reception, showing
from calls.widget.caps import Capped
from calls.widget.passes import Guest, admit
from calls.widget.transcripts import transcribe
from tenants.scope import tenant_scope

SILENT_FOR_S = 10
CANDIDATE = re.compile(r"^a=(?:candidate:(?:\S+ ){4}(\S+)|candidate|end-of-candidates).*\n?", re.M)


class VisitorConsumer(CallerConsumer):
    """Spoken calls only. The page sends no caller ID, and there is no field for one."""

    guest: Guest
    token: str
    dismissal: asyncio.Task[None] | None = None

    def is_welcome(self) -> bool:
        return self.is_from_our_page()

    async def connect(self) -> None:
        await super().connect()
        self.dismissal = asyncio.create_task(self._dismiss_if_silent())

    async def leave(self) -> None:
        if self.dismissal:
            self.dismissal.cancel()
        await super().leave()

    async def _dismiss_if_silent(self) -> None:
        await asyncio.sleep(SILENT_FOR_S)
        await self.close()

    async def start(self, start: Start) -> None:
        if self.dismissal:
            self.dismissal.cancel()
        await super().start(start)

    def place_call(self, start: Start) -> Call:
        self.token = start.token
        guest = self._admitted()
        if guest is None:
            raise Refusal("This chat has expired. Reload the page.")
        if start.offer is None or not guest.widget.takes_calls:
            raise Refusal("That kind of call is not taken here.")
        if not guest.is_previewing:
            start.offer.sdp = without_private_candidates(start.offer.sdp)
        self.guest = guest
        with tenant_scope(guest.widget.tenant):
            try:
                call = reception.open_call(guest, Call.Channel.BROWSER)
            except Capped as capped:
                raise Refusal(str(capped)) from None
            reception.end_typed_call(guest.visit())
        return call

    def visible_call(self, call_id: UUID) -> Call | None:
        if guest := self._admitted():
            with tenant_scope(guest.widget.tenant):
                theirs = Call.objects.filter(from_widget__visit=guest.permit.visit)
                return theirs.filter(pk=call_id).first()
        return None

    def describe(self, call: Call) -> dict[str, Any]:
        visit = self.guest.visit()
        transcribe(visit, call)
        return {"type": "update", "ended": bool(call.ended_at), **showing.conversation(visit)}

    def _admitted(self) -> Guest | None:
        address, _ = self.scope.get("client") or ("", 0)
        return admit(self.scope["url_route"]["kwargs"]["key"], self.token, address)


def without_private_candidates(sdp: str) -> str:
    """The worker sends packets to each address in an offer, so only public ones are kept.

    A browser on the same network still connects: the worker learns of it from its own packets.
    """
    lines = "".join(f"{line}\r\n" for line in sdp.splitlines())
    return CANDIDATE.sub(lambda found: found[0] if _is_public(found[1] or "") else "", lines)


def _is_public(address: str) -> bool:
    try:
        parsed = ip_address(address)
    except ValueError:
        return False
    return parsed.is_global and not parsed.is_multicast
