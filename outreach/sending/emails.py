"""Email to the team. With no mail server it stays in the console's outbox."""

from datetime import datetime, timedelta

from celery import shared_task
from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from outreach.models import Email
from outreach.models.setup import setup_for
from outreach.sending.send import A_TEST
from tenants.models import Membership, Tenant
from tenants.scope import across_tenants, tenant_scope

Status = Email.Status

MAX_ATTEMPTS = 6
RETRY_AFTER = timedelta(minutes=5)


def email_team(
    tenant: Tenant, *, subject: str, body: str, now: datetime, is_test: bool = False
) -> Email:
    owners = Membership.objects.filter(tenant=tenant, role=Membership.Role.OWNER)
    reachable = owners.filter(user__is_active=True).exclude(user__email="")
    to = setup_for(tenant).team_emails or list(reachable.values_list("user__email", flat=True))
    email = Email(tenant=tenant, to=to, body=body, created_at=now, due_at=now)
    email.subject = " ".join(subject.split())[:200]
    if is_test:
        email.status, email.reason = Status.UNSENT, A_TEST
    elif not settings.EMAIL_HOST:
        email.status, email.reason = Status.UNSENT, "Not sent: no mail server is set."
    elif not to:
        email.status, email.reason = Status.UNSENT, "Not sent: the team has no email address."
    email.save()
    if email.status == Status.QUEUED:
        transaction.on_commit(lambda: send_email.delay(tenant.pk, email.pk), robust=True)
    return email


@shared_task(name="outreach.emails.send_email")
def send_email(tenant_id: int, email_id: int) -> None:
    with tenant_scope(tenant_id):
        send(email_id, now=timezone.now())


def send(email_id: int, *, now: datetime) -> None:
    """Unlike a text, an email to the team is better repeated than lost."""
    this = Email.objects.filter(pk=email_id)
    due = this.filter(status__in=[Status.QUEUED, Status.SENDING], due_at__lte=now)
    if not due.update(status=Status.SENDING, due_at=now + RETRY_AFTER, attempts=F("attempts") + 1):
        return
    email = this.get()
    try:
        send_mail(email.subject, email.body, None, email.to)
    except (OSError, ValueError) as error:
        status = Status.FAILED if email.attempts >= MAX_ATTEMPTS else Status.QUEUED
        this.update(status=status, reason=f"The mail server did not take it: {error}"[:300])
    else:
        this.update(status=Status.SENT, reason="")


def sweep(now: datetime | None = None) -> None:
    now = now or timezone.now()
    with across_tenants():
        due = Email.objects.filter(status__in=[Status.QUEUED, Status.SENDING], due_at__lte=now)
        waiting = list(due.values_list("tenant_id", "pk"))
    for tenant_id, email_id in waiting:
        with tenant_scope(tenant_id):
            send(email_id, now=now)
