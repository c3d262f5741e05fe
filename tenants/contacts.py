from collections.abc import Collection

from tenants.locks import one_at_a_time
from tenants.models import Contact, Identity, Tenant


def find_contact(tenant: Tenant, number: str) -> Contact | None:
    """The customer who has called from this number before."""
    return Contact.objects.filter(
        tenant=tenant, identities__kind=Identity.Kind.PHONE, identities__value=number
    ).first()


def remember_contact(
    tenant: Tenant,
    *,
    caller_number: str,
    name: str,
    phone: str,
    address: str,
    unverified: Collection[str] = (),
    known_as: Contact | None = None,
    is_confirmed: bool = True,
) -> Contact:
    """Keep what a caller told us. Anyone can say any number, so only caller ID identifies them.

    With no caller ID, `known_as` is the customer whom these details correct. Details that were
    never read back and agreed to only fill gaps.
    """
    details = {"name": name, "phone": phone, "address": address}
    with one_at_a_time(tenant):
        if caller_number:
            contact = find_contact(tenant, caller_number)
        else:
            alike = Contact.objects.filter(tenant=tenant, identities=None, **details)
            contact = known_as or alike.first()
        is_new, contact = contact is None, contact or Contact(tenant=tenant)
        gaps = {field: value for field, value in details.items() if not getattr(contact, field)}
        _take_down(contact, details if is_confirmed else gaps, unverified)
        contact.save(update_fields=None if is_new else [*details, "unverified"])
        if is_new and caller_number:
            Identity.objects.create(tenant=tenant, contact=contact, value=caller_number)
        return contact


def _take_down(contact: Contact, details: dict[str, str], unverified: Collection[str]) -> None:
    marked = set(contact.unverified)
    for field, value in details.items():
        is_verified_on_file = getattr(contact, field) and field not in marked
        if value and not (field in unverified and is_verified_on_file):
            setattr(contact, field, value)
            marked = marked | {field} if field in unverified else marked - {field}
    contact.unverified = [field for field in ("name", "phone", "address") if field in marked]
