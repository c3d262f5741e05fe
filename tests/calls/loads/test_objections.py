from datetime import timedelta
from itertools import product

from django.utils import timezone

from calls.loads.rounds import objection_to, with_objections
from calls.models import Transporter
from outreach.models import Consent, Suppression, Thread


def test_a_list_gives_the_objection_that_the_dialler_would(plumbing):
    now, own = timezone.now(), {"tenant": plumbing}
    ends = [None, now - timedelta(days=1)]
    cases = product(Consent.Basis, Consent.Medium, ends, ["", "opted out", "paused"])
    for n, (basis, medium, expires_at, refusal) in enumerate(cases):
        phone = f"+9198765{n:05}"
        Transporter.objects.create(**own, name=phone, phone=phone)
        Consent.objects.create(
            **own, number=phone, basis=basis, medium=medium, expires_at=expires_at
        )
        Thread.objects.create(**own, address=phone, paused=refusal == "paused")
        if refusal == "opted out":
            Suppression.objects.create(**own, number=phone)
    listed = list(with_objections(Transporter.objects.all(), now))
    assert [each.objection for each in listed] == [objection_to(each, now) for each in listed]
    assert len({each.objection for each in listed}) == 3
