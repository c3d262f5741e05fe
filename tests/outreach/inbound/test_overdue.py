from datetime import timedelta

import pytest
from django.utils import timezone

from outreach.inbound.receiving import Inbound, receive
from outreach.models import Message
from outreach.sending.queueing import queue_text
from outreach.threads.lookup import thread_for

NUMBER = "+14165550142"


@pytest.mark.parametrize(("minutes", "late"), [(1, 0), (6, 2)])
def test_texts_that_no_worker_takes_reach_the_first_page(plumbing, member, client, minutes, late):
    then, thread = timezone.now() - timedelta(minutes=minutes), thread_for(plumbing, NUMBER)
    receive(plumbing, Inbound("SM1", NUMBER, plumbing.line, "My tap drips"), then)
    for key, due_at in [("now", then), ("tomorrow", then + timedelta(days=1))]:
        queue_text(thread, kind=Message.Kind.STAFF, key=key, body="Hello", now=then, due_at=due_at)
    client.force_login(member)

    counts = {head["queue"].name: head["count"] for head in client.get("/admin/").context["queues"]}

    assert counts.get("overdue", 0) == late
