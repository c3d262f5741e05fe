"""Whatever customers, colleagues, workers and Twilio do, in whatever order.

The oracle is a few sets kept here, checked against each request that reaches Twilio.
"""

from collections import Counter, defaultdict
from datetime import timedelta
from uuid import uuid4

from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    rule,
    run_state_machine_as_test,
)

from outreach.campaigns.importing import import_list
from outreach.inbound import replying, responders
from outreach.inbound.responders import Outcome
from outreach.models import Message, Prospect
from outreach.sending import line_types, send
from outreach.sending.queueing import queue_text
from outreach.threads import handover
from outreach.threads.lookup import thread_for
from tenants.models import Contact
from tests.outreach.phone import Phone
from tests.tenants.diary import NOW

NUMBERS = ["+14165550151", "+14165550152"]
numbers = st.sampled_from([NUMBERS[0], *NUMBERS])


class Texting(RuleBasedStateMachine):
    def __init__(self, tenant, twilio, totals):
        super().__init__()
        self.tenant, self.twilio, self.totals, self.now = tenant, twilio, totals, NOW
        self.opted_out, self.owed_a_farewell = set(), Counter()
        self.silent_until, self.stale_drafts = {}, set()
        self.drafts, self.checked, self.mid_draft = defaultdict(set), 0, None
        self.start = transaction.savepoint()
        twilio.messages.clear()
        responders.register("scripted", self.respond)
        for number in NUMBERS:
            self.import_prospect(number)

    def teardown(self):
        del responders.RESPONDERS["scripted"]
        transaction.savepoint_rollback(self.start)

    def thread(self, number):
        return thread_for(self.tenant, number, responder="scripted")

    def writes(self, number, body, **fields):
        self.thread(number)
        Phone(self.tenant, number, now=self.now - timedelta(seconds=1)).writes(body, **fields)

    def respond(self, burst):
        number, draft = burst.thread.address, f"reply {uuid4().hex}"
        self.drafts[number].add(draft)
        if self.mid_draft:
            getattr(self, self.mid_draft)(number)
        return Outcome(draft)

    @rule(number=numbers)
    def import_prospect(self, number):
        sheet = f"phone,company,consent,evidence\n{number},Birchline,express,Form {uuid4().hex}"
        import_list(self.tenant, "list.csv", sheet.encode(), now=self.now)
        line_types.approve(self.tenant, number, by=None)

    @rule(number=numbers)
    def delete_prospect(self, number):
        Prospect.objects.filter(number=number).delete()
        Contact.objects.filter(identities__value=number).delete()

    @rule(number=numbers, kind=st.sampled_from(["campaign", "notice"]), at_once=st.booleans())
    def queue(self, number, kind, at_once):
        body = f"{kind} {uuid4().hex}"
        queue_text(self.thread(number), kind=kind, key=body, body=body, now=self.now)
        if at_once:
            self.run_every_task(fault=None)

    @rule(
        number=numbers,
        mid_draft=st.sampled_from([None, None, "stop", "colleague_replies"]),
        at_once=st.booleans(),
    )
    def customer_writes(self, number, mid_draft, at_once):
        self.writes(number, "A question")
        self.mid_draft = mid_draft
        replying.answer(self.thread(number), now=self.now)
        if at_once:
            self.run_every_task(fault=None)

    @rule(number=numbers, words=st.sampled_from(["STOP", "lose my number", "arrêt"]))
    def stop(self, number, words="STOP"):
        sid = uuid4().hex
        for _ in range(2):
            self.writes(number, words, sid=sid)
        self.owed_a_farewell[number] += number not in self.opted_out
        self.opted_out.add(number)

    @rule(number=numbers)
    def start_again(self, number):
        self.writes(number, "START")
        self.opted_out.discard(number)

    @rule(number=numbers)
    def colleague_replies(self, number):
        body = f"staff {uuid4().hex}"
        handover.reply_as(None, self.thread(number), key=body, body=body, now=self.now)
        self.silent_until[number] = self.now + timedelta(hours=12)
        self.stale_drafts |= self.drafts[number]

    @rule(number=numbers)
    def hand_back(self, number):
        handover.hand_back(self.thread(number))
        self.silent_until.pop(number, None)

    @rule(minutes=st.sampled_from([1, 600, 1500]))
    def wait(self, minutes):
        self.now += timedelta(minutes=minutes)

    @rule(fault=st.sampled_from([None, (429, 20429), (500, 20500)]))
    def run_every_task(self, fault):
        """Those that have run already are redelivered."""
        if fault:
            self.twilio.fail_next(*fault)
        for pk in Message.objects.values_list("pk", flat=True):
            send.send(pk, now=self.now)

    @invariant()
    def each_text_was_allowed(self):
        for text in self.twilio.messages[self.checked :]:
            number, body = text["To"], text["Body"]
            kind = "farewell" if "START" in body else body.split()[0]
            self.totals[kind] += 1
            if kind == "farewell":
                self.owed_a_farewell[number] -= 1
                assert self.owed_a_farewell[number] >= 0
            else:
                assert number not in self.opted_out
            if kind in ("reply", "campaign"):
                assert self.now >= self.silent_until.get(number, NOW)
                assert body not in self.stale_drafts
        self.checked = len(self.twilio.messages)

    @invariant()
    def nothing_goes_twice_or_is_dropped_in_silence(self):
        sids = Message.objects.filter(status="sent").values_list("carrier_sid", flat=True)
        assert sorted(sids) == sorted(text["sid"] for text in self.twilio.messages)
        assert not Message.objects.filter(status="blocked", reason="").exists()


def test_the_machine_can_send_every_kind(agency, twilio):
    totals, number = Counter(), NUMBERS[0]
    machine = Texting(agency, twilio, totals)
    for step in (
        lambda: machine.queue(number, "campaign", at_once=False),
        lambda: machine.queue(number, "notice", at_once=False),
        lambda: machine.customer_writes(number, None, at_once=False),
        lambda: machine.colleague_replies(number),
        lambda: machine.stop(number),
    ):
        step()
        machine.run_every_task(fault=None)
        machine.each_text_was_allowed()
    machine.teardown()
    assert totals == dict.fromkeys(["campaign", "notice", "reply", "staff", "farewell"], 1)


def test_ori_never_texts_a_suppressed_number_or_talks_over_a_person(agency, twilio):
    totals = Counter()
    run_state_machine_as_test(
        lambda: Texting(agency, twilio, totals),
        settings=settings(
            max_examples=15, stateful_step_count=20, suppress_health_check=list(HealthCheck)
        ),
    )
    assert totals.total() > 0
