"""What the send path's rules read, for one number or for a whole page of them."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from functools import cached_property

from django.db.models import QuerySet

from ori.language.phones import can_receive_texts
from outreach.compliance.wording import footer
from outreach.models import Channel, Consent, Line, Message, Suppression, TextingSetup, Thread
from outreach.models.setup import setup_for
from tenants.models import SendingHold, Tenant

NOT_MOBILE_ERRORS = (21614, 30006)
IN_FLIGHT = timedelta(seconds=25)


class OnFile:
    """Each kind of record takes one query, when first needed. Make a new one for each decision."""

    def __init__(self, tenant: Tenant, numbers: Collection[str], now: datetime) -> None:
        self.tenant, self.numbers, self.now = tenant, numbers, now

    @cached_property
    def setup(self) -> TextingSetup:
        return setup_for(self.tenant)

    @cached_property
    def sender(self) -> str:
        return self.tenant.line

    @cached_property
    def is_on_hold(self) -> bool:
        return SendingHold.is_on(self.tenant.pk)

    @cached_property
    def campaign_footer(self) -> str:
        return footer(self.tenant, Message.Kind.CAMPAIGN)

    @cached_property
    def threads(self) -> dict[str, Thread]:
        found = Thread.objects.filter(tenant=self.tenant, address__in=self.numbers)
        return {thread.address: thread for thread in found}

    @cached_property
    def opted_out(self) -> set[str]:
        found = Suppression.objects.filter(tenant=self.tenant, number__in=self.numbers)
        return set(found.values_list("number", flat=True))

    @cached_property
    def consents(self) -> dict[str, list[Consent]]:
        """To texts, whether or not they have ended."""
        found = defaultdict(list)
        given = Consent.objects.filter(tenant=self.tenant, medium=Consent.Medium.TEXTS)
        for consent in given.filter(number__in=self.numbers):
            found[consent.number].append(consent)
        return found

    @cached_property
    def wrote_by_sms(self) -> set[str]:
        theirs = self._on_their_threads.filter(kind=Message.Kind.INBOUND, channel=Channel.SMS)
        return set(theirs.order_by().values_list("thread__address", flat=True).distinct())

    @cached_property
    def campaigns_this_week(self) -> list[Message]:
        gone = self._on_their_threads.filter(kind=Message.Kind.CAMPAIGN, status__in=Message.GONE)
        return list(gone.filter(claimed_at__gt=self.now - timedelta(days=7)))

    @cached_property
    def in_flight(self) -> list[Message]:
        sending = self._on_their_threads.filter(status=Message.Status.SENDING)
        return list(sending.filter(claimed_at__gt=self.now - IN_FLIGHT))

    def is_landline(self, number: str) -> bool:
        line = self._lines.get(number)
        is_known_as_one = line is not None and line.kind == Line.Kind.LANDLINE
        return not can_receive_texts(number) or is_known_as_one or number in self._bounced

    def line_awaits_approval(self, number: str) -> bool:
        return number not in self._lines or self._lines[number].awaits_approval

    @cached_property
    def _lines(self) -> dict[str, Line]:
        found = Line.objects.filter(tenant=self.tenant, number__in=self.numbers)
        return {line.number: line for line in found}

    @cached_property
    def _bounced(self) -> set[str]:
        to_them = Message.objects.filter(tenant=self.tenant, to__in=self.numbers)
        return set(to_them.filter(error_code__in=NOT_MOBILE_ERRORS).values_list("to", flat=True))

    @property
    def _on_their_threads(self) -> QuerySet[Message]:
        return Message.objects.filter(thread__tenant=self.tenant, thread__address__in=self.numbers)
