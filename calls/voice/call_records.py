"""A spoken call's dealings with the database. Everything here blocks, so it runs in a thread."""

from datetime import datetime

from django.utils import timezone

from calls.conversation.hints import hints_for
from calls.conversation.turns import Reply, advance, take_late_answer
from calls.models import Call, Turn
from calls.signals import call_changed
from calls.speech import hindi_setup
from calls.speech.hosted import hosted_stt, hosted_tts
from calls.voice import unanswered
from calls.voice.languages import ENGLISH, HINDI
from calls.voice.turn_taking import Line
from calls.voice.watchdog import end_call, keep_open
from ori.booking.offers import say_slot
from ori.dialogue import lines
from ori.dialogue.events import Connected, Event, Said, TakenOver, TransferFailed
from ori.dialogue.outcomes import Next
from ori.ml.chat.queue import live
from tenants.business.profile import business_of


class CallRecords:
    def __init__(self, call_id: str, *, resuming: bool) -> None:
        self.call = Call.objects.select_related("tenant").get(pk=call_id)
        self.tenant = self.call.tenant
        self.by_phone = self.call.channel == Call.Channel.PHONE
        self.hints = hints_for(self.tenant, self.call.caller_number)
        self.language = HINDI if self.call.is_freight else ENGLISH
        self.voice = hindi_setup.voice() if self.call.is_freight else self.tenant.voice
        self.hosted_stt = hosted_stt(self.tenant, self.language.code, self.hints)
        self.hosted_tts = hosted_tts(self.tenant, self.language.code)
        can_transfer = self.by_phone and self.call.may_ring(self.tenant.transfer_target)
        self.opening = TransferFailed() if resuming else Connected(can_transfer=can_transfer)
        self.asking = ""
        self.likely_next: tuple[str, ...] = ()
        self.taken_over_by = ""
        self._read_back: int | None = None  # its turn, while it is the last thing said
        self._transfer = {"transfer_to": "", "briefing": ""}

    def tell(self, event: Event | Connected) -> Line:
        # The dialogue gets a row of its own, as other threads are reading this desk's.
        call = Call.objects.select_related("tenant").defer("state").get(pk=self.call.pk)
        if call.stage != Call.Stage.ORI:
            # This worker was given up for dead, and the caller has been passed on.
            if isinstance(event, Said) and self._read_back:
                take_late_answer(call, event, to_turn=self._read_back)
            return Line("", Next.HANG_UP)
        disposition = call.disposition
        with live():
            reply = advance(call, event)
        self.asking = reply.asking or self.asking
        self.likely_next = () if call.is_freight else _likely_next(call, reply.asking)
        if reply.next is Next.TRANSFER:
            self._plan_transfer(reply, event)
        # The greeting says who is speaking and whether the call is recorded.
        firm = event is self.opening or call.disposition != disposition
        if reply.text:
            is_read_back = reply.asking == "confirm" and not call.is_freight
            self._read_back = reply.turn_id if is_read_back else None
        label = unanswered.label_for(self._read_back) if self._read_back else ""
        text = self.language.pronounce(reply.text)
        return Line(text, reply.next, firm, reply.turn_id, label=label)

    def note(self, turn_id: int, **facts: object) -> None:
        Turn.objects.filter(pk=turn_id).update(**facts)
        turn = Turn.objects.select_related("call").get(pk=turn_id)
        call_changed.send(Call, call=turn.call, turn=turn)

    def is_still_ours(self) -> bool:
        """Renews the call's lease. False once someone else has ended it or taken it away."""
        return self.call.stage == Call.Stage.ORI and keep_open(self.call)

    def finish(self, outcome: Next | None) -> None:
        """A phone call left with no outcome stays open: Twilio will ask what to do with it."""
        if outcome and self._read_back:
            unanswered.discard(self._read_back)
        transfer = outcome is Next.TRANSFER and self.by_phone
        if transfer and self.call.may_ring(self._transfer["transfer_to"]):
            keep_open(self.call, stage=Call.Stage.RINGING, **self._transfer)
        elif outcome is Next.HANG_UP and self.is_still_ours():
            end_call(self.call)
        elif not self.by_phone:
            if outcome is None:
                keep_open(self.call, trouble=Call.Trouble.LINE_LOST)
            end_call(self.call)

    def _plan_transfer(self, reply: Reply, event: object) -> None:
        number = self.taken_over_by if isinstance(event, TakenOver) else reply.transfer_to
        self._transfer = {"transfer_to": number, "briefing": reply.briefing}


def _likely_next(call: Call, asking: str) -> tuple[str, ...]:
    """How the next reply may begin, to be rendered while they answer. Only the dialogue says it."""
    if asking == "time" and (name := call.result.get("name")):
        return (f"That's {name},",)
    if asking != "confirm" or not (starts_at := call.result.get("starts_at")):
        return ()
    slot = datetime.fromisoformat(starts_at).astimezone(call.tenant.zone)
    until = business_of(call.tenant, slot).arrive_by(slot)
    today = timezone.localdate(timezone=slot.tzinfo)
    return (lines.BOOKED.format(slot=say_slot(slot, today, until)),)
