"""A customer's phone, with a clock of its own and no workers: it runs their jobs itself."""

from datetime import timedelta
from uuid import uuid4

from outreach.inbound import replying
from outreach.inbound.receiving import Inbound, receive
from outreach.models import Channel, Message, Thread
from outreach.sending import send
from tests.tenants.diary import CALLER, NOW


def send_all(now):
    for message in Message.objects.filter(status="queued"):
        send.send(message.pk, now=now)


class Phone:
    def __init__(self, tenant, number=CALLER, *, now=NOW, channel=Channel.SMS):
        self.tenant, self.number, self.now, self.channel = tenant, number, now, channel

    @property
    def thread(self):
        return Thread.objects.get(address=self.number)

    @property
    def inbox(self):
        gone = Message.objects.filter(to=self.number, status__in=Message.GONE)
        return [message.body for message in gone]

    def wait(self, **interval):
        self.now += timedelta(**interval)

    def writes(self, body, **fields):
        """Deliver a text, and leave it unanswered."""
        self.wait(seconds=1)
        usual = {"sid": uuid4().hex, "to": self.tenant.line, "channel": self.channel}
        inbound = Inbound(sender=self.number, body=body, **usual | fields)
        return receive(self.tenant, inbound, self.now)

    def says(self, *burst, **fields):
        """What came back, a text to a line."""
        before = len(self.inbox)
        for body in burst:
            self.writes(body, **fields)
        replying.answer(self.thread, now=self.now)
        send_all(self.now)
        return "\n".join(self.inbox[before:])
