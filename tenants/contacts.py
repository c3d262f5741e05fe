from tenants.locks import one_at_a_time
from tenants.models import Contact, Identity, Tenant


def find_contact(tenant: Tenant, number: str) -> Contact | None:
    """The customer who has called from this number before."""
    return Contact.objects.filter(
        tenant=tenant, identities__kind=Identity.Kind.PHONE, identities__value=number
    ).first()


def remember_contact(
    tenant: Tenant, *, caller_number: str, name: str, phone: str, address: str
) -> Contact:
    """Keep what a caller told us. Anyone can say any number, so only caller ID identifies them."""
    details = {"name": name, "phone": phone, "address": address}
    with one_at_a_time(tenant):
        if not caller_number:
            same = Contact.objects.filter(tenant=tenant, identities=None, **details).first()
            return same or Contact.objects.create(tenant=tenant, **details)
        contact = find_contact(tenant, caller_number)
        if contact is None:
            contact = Contact.objects.create(tenant=tenant, **details)
            Identity.objects.create(tenant=tenant, contact=contact, value=caller_number)
        elif given := {field: value for field, value in details.items() if value}:
            Contact.objects.filter(pk=contact.pk).update(**given)
            contact.refresh_from_db()
        return contact
