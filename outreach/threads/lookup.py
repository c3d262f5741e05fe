"""Finding a person's thread, and the lock under which everything about it is decided."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from outreach.models import Thread
from tenants.models import Contact, Identity, Tenant
from tenants.models.locks import one_at_a_time


def thread_for(
    tenant: Tenant,
    address: str,
    *,
    name: str = "",
    responder: str | None = None,
    is_simulated: bool = False,
) -> Thread:
    """The one thread with this address. `name` and `is_simulated` never replace what is known."""
    thread, _ = Thread.objects.get_or_create(tenant=tenant, address=address)
    if thread.contact is None:
        thread.contact = _contact(thread, is_simulated)
        thread.save(update_fields=["contact"])
    if name and not thread.contact.name:
        thread.contact.name = name[:200]
        thread.contact.save(update_fields=["name"])
    if responder:
        thread.responder = responder
        thread.save(update_fields=["responder"])
    return thread


@contextmanager
def locked(thread: Thread) -> Iterator[None]:
    """A short transaction with `thread` fresh and to itself. Never hold it over a network."""
    with transaction.atomic():
        thread.refresh_from_db(from_queryset=Thread.objects.select_for_update(no_key=True))
        yield


def _contact(thread: Thread, is_simulated: bool) -> Contact:
    """The same contact as their calls have, since both are known by number."""
    kind = Identity.Kind.PHONE if thread.number else Identity.Kind.WHATSAPP
    identity = {"tenant": thread.tenant, "kind": kind, "value": thread.address}
    with one_at_a_time(thread.tenant):
        if known := Identity.objects.filter(**identity).first():
            return known.contact
        contact = Contact.objects.create(
            tenant=thread.tenant, phone=thread.number, is_simulated=is_simulated
        )
        Identity.objects.create(contact=contact, **identity)
        return contact
