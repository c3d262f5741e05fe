"""Whatever an operator, a prospect and the workers do, in whatever order."""

from collections import Counter
from datetime import timedelta
from uuid import uuid4

from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from outreach.campaigns import pacing
from outreach.models import Message, Prospect
from outreach.sending import send
from outreach.threads import handover
from outreach.threads.lookup import thread_for
from tests.outreach.campaigns.launching import DANA, NOW, RAJ, launch
from tests.outreach.phone import Phone

numbers = st.sampled_from([DANA, RAJ])


class Outreach(RuleBasedStateMachine):
    def __init__(self, campaign, twilio, totals):
        super().__init__()
        self.campaign, self.tenant, self.twilio = campaign, campaign.tenant, twilio
        self.totals, self.now = totals, NOW
        self.opted_out, self.silent_until, self.checked = set(), {}, 0
        self.start = transaction.savepoint()
        twilio.messages.clear()

    def teardown(self):
        self.totals["sent"] += self.checked
        transaction.savepoint_rollback(self.start)

    @initialize()
    def begin(self):
        launch(self.campaign, DANA, RAJ)
        self.pace()

    @rule(number=numbers)
    def import_and_approve(self, number):
        launch(self.campaign, number, now=self.now)

    @rule(number=numbers)
    def delete(self, number):
        Prospect.objects.filter(number=number).delete()

    @rule(hours=st.sampled_from([1, 1, 24, 72]))
    def wait(self, hours):
        self.now += timedelta(hours=hours)
        self.pace()

    @rule()
    def pace(self):
        pacing.step(self.campaign, now=self.now)

    @rule(rate_limited=st.booleans())
    def deliver_every_task_again(self, rate_limited):
        texts = Message.objects.filter(kind="campaign")
        if rate_limited and texts.filter(status="queued").exists():
            self.twilio.fail_next(429, 20429)
        for text in texts:
            send.send(text.pk, now=self.now)

    @rule(number=numbers)
    def stop(self, number):
        Phone(self.tenant, number, now=self.now).writes("STOP")
        self.opted_out.add(number)

    @rule(number=numbers)
    def take_over(self, number):
        thread = thread_for(self.tenant, number)
        handover.reply_as(None, thread, key=uuid4().hex, body="Alex here.", now=self.now)
        self.silent_until[number] = self.now + timedelta(hours=12)

    @invariant()
    def nobody_is_texted_against_the_rules_or_twice(self):
        for sent in self.twilio.messages[self.checked :]:
            assert sent["To"] not in self.opted_out
            assert self.now >= self.silent_until.get(sent["To"], NOW)
        self.checked = len(self.twilio.messages)
        assert len({(sent["To"], sent["Body"]) for sent in self.twilio.messages}) == self.checked


def test_a_campaign_never_texts_a_suppressed_number_or_talks_over_a_person(campaign, twilio):
    totals = Counter()
    run_state_machine_as_test(
        lambda: Outreach(campaign, twilio, totals),
        settings=settings(
            max_examples=10, stateful_step_count=15, suppress_health_check=list(HealthCheck)
        ),
    )
    assert totals["sent"] > 0
