"""Keeping the ledger up to date, and bringing a restored database up to the ledger."""

from datetime import datetime, timedelta

from django.db import transaction

from ori.config.hooks import hook_modules
from tenants.events import outbox
from tenants.models import SendingHold, Tenant
from tenants.models.webhooks import WebhookDelivery
from tenants.privacy import erasure_notes, ledger
from tenants.privacy.erasure import erase_again, is_recorded
from tenants.privacy.gathering import gather
from tenants.privacy.ledger import Page
from tenants.privacy.registry import Dossier
from tenants.restoring import registry
from tenants.restoring.registry import MAY_HAVE_GONE, Restored
from tenants.scheduling import reconcile
from tenants.scope import across_tenants, tenant_scope

# Importing these fills the registry.
CONTRIBUTORS = hook_modules("restoring")

# An erasure that began this long before a backup had been committed by then.
LONGEST_ERASURE = timedelta(hours=1)


def sweep() -> None:
    with across_tenants():
        tenant_ids = list(Tenant.objects.values_list("pk", flat=True))
    for tenant_id in tenant_ids:
        with tenant_scope(tenant_id):
            facts = [fact for source in registry.facts for fact in source()]
            opt_outs = {number: at for each in registry.opt_outs for number, at in each().items()}
        ledger.write_standing(tenant_id, facts, opt_outs)


def catch_up(made_at: datetime, *, is_whole: bool, now: datetime) -> list[Tenant]:
    """Safe to repeat. Returns the businesses whose sending waits for a person."""
    with across_tenants():
        tenants = list(Tenant.objects.all())
    ledgers = {tenant: ledger.read(tenant.pk) for tenant in tenants}
    is_whole = is_whole and all(each.is_legible for each in ledgers.values())
    if not is_whole:
        ledger.note_a_gap()
    # Now, so that the texts about the bookings that it finishes are settled with the rest.
    reconcile.sweep(now + reconcile.ABANDONED_AFTER)
    for tenant, kept in ledgers.items():
        with tenant_scope(tenant):
            addresses = erasure_notes.every_address(Dossier(tenant))
            restored = Restored(tenant, made_at, now, kept.standing, is_whole, addresses)
            for step in registry.catching_up:
                step(restored)
            _erase_again(restored, kept.erasures)
            _settle(restored)
    with across_tenants():
        return [hold.tenant for hold in SendingHold.objects.select_related("tenant")]


def _erase_again(restored: Restored, pages: list[Page]) -> None:
    tenant, since = restored.tenant, restored.made_at - LONGEST_ERASURE
    by_mark = {mark: each for each in restored.addresses for mark in ledger.marks_of(each)}
    for page in pages:
        at = page.erased_at
        # Someone erased before the backup may have come back since, and is then left alone.
        if at and at > since and not is_recorded(at):
            dossier = Dossier(tenant, frozenset(by_mark[m] for m in page.marks if m in by_mark))
            for row in erasure_notes.rows_in(page, dossier):
                dossier.picked.setdefault(type(row), set()).add(row.pk)
            erase_again(gather(dossier), first_at=at, now=restored.now)


@transaction.atomic
def _settle(restored: Restored) -> None:
    tenant = restored.tenant
    outbox.deliver_pending(tenant)
    WebhookDelivery.objects.filter(status=WebhookDelivery.Status.WAITING).update(
        status=WebhookDelivery.Status.FAILED, outcome=MAY_HAVE_GONE, due_at=None
    )
    for step in registry.settling:
        step(restored)
    if not restored.is_whole:
        SendingHold.objects.get_or_create(tenant=tenant, defaults={"since": restored.made_at})
