"""Who a customer is. One number may be a household's, so it is the name that tells them apart."""

from collections.abc import Collection

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q

from ori.language.names.likeness import is_one_name, is_respelt, may_be_misheard, words_of
from tenants.accounts.audit import name_of
from tenants.models import Change, Contact, Identity, Tenant
from tenants.models.locks import one_at_a_time

DETAILS = ("name", "phone", "email", "address")


def find_contact(tenant: Tenant, number: str) -> Contact | None:
    """The customer who has called from this number before."""
    return Contact.objects.filter(
        tenant=tenant, identities__kind=Identity.Kind.PHONE, identities__value=number
    ).first()


def customers_on(tenant: Tenant, number: str) -> list[Contact]:
    """Whoever is recognised by the number, and then those who gave it or booked from it."""
    if not number:
        return []
    used_it = Q(phone=number) | Q(appointments__caller_number=number)
    others = Contact.objects.filter(used_it, tenant=tenant).order_by("pk").distinct()
    return list(dict.fromkeys(filter(None, [find_contact(tenant, number), *others])))


def customer_named(
    tenant: Tenant, number: str, name: str, *, is_spoken: bool = False, is_unverified: bool = False
) -> Contact | None:
    """Which of the people at a number this is. None for someone new.

    Names that are only alike are one person's if a mishearing, now or on file, can explain it.
    """
    known = find_contact(tenant, number)
    named = [each for each in customers_on(tenant, number) if each.name and name]
    alike = [
        *(x for x in named if is_one_name(x.name, name)),
        *(x for x in named if is_spoken and is_respelt(x.name, name)),
        *(
            x
            for x in named
            if (is_unverified or "name" in x.unverified) and may_be_misheard(x.name, name)
        ),
    ]
    return next(iter(alike), None if known in named else known)


def recognise(contact: Contact, number: str) -> Contact:
    """Returns whom the number now identifies: a shared one stays with whoever had it first."""
    key = {"tenant": contact.tenant, "kind": Identity.Kind.PHONE, "value": number}
    return Identity.objects.get_or_create({"contact": contact}, **key)[0].contact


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
    is_correction: bool = False,
) -> Contact:
    """Keep what a caller told us. Anyone can say any number, so only caller ID identifies them.

    `known_as` is the customer whom these details are about, if that is settled. Details that were
    never read back and agreed to only fill gaps.
    """
    details = {"name": name, "phone": phone, "address": address}
    with one_at_a_time(tenant):
        if known_as:
            contact = Contact.objects.filter(pk=known_as.pk).first()
        elif caller_number:
            is_unverified = "name" in unverified
            contact = customer_named(tenant, caller_number, name, is_unverified=is_unverified)
            if not contact and find_contact(tenant, caller_number):
                details["phone"] = phone or caller_number  # Or they could not be found again.
        else:
            contact = Contact.objects.filter(tenant=tenant, identities=None, **details).first()
        is_new, contact = contact is None, contact or Contact(tenant=tenant)
        is_shorter = set(words_of(name)) < set(words_of(contact.name))
        if is_shorter and not is_correction and "name" not in contact.unverified:
            details["name"] = ""  # Booking as "Dana" does not cost Dana Okafor her surname.
        gaps = {field: value for field, value in details.items() if not getattr(contact, field)}
        _take_down(contact, details if is_confirmed else gaps, unverified)
        contact.save(update_fields=None if is_new else [*details, "unverified"])
        if caller_number:
            recognise(contact, caller_number)
        return contact


def forget_number(contact: Contact, number: str, *, instead: str) -> None:
    """It was a wrong one, and whoever really has it must not be taken for this customer."""
    contact.identities.filter(kind=Identity.Kind.PHONE, value=number).delete()
    Contact.objects.filter(pk=contact.pk, phone=number).update(phone=instead)


def merge(kept: Contact, other: Contact) -> None:
    """Make one customer of two. A detail of the other's that finds no room goes in the notes."""
    with one_at_a_time(kept.tenant):
        kept.refresh_from_db()
        other.refresh_from_db()
        differing = []
        for field in DETAILS:
            ours, theirs = getattr(kept, field), getattr(other, field)
            is_surer = field in kept.unverified and field not in other.unverified
            if theirs and (not ours or is_surer):
                setattr(kept, field, theirs)
                kept.unverified = [each for each in kept.unverified if each != field]
                kept.unverified += [field] if field in other.unverified else []
                ours, theirs = theirs, ours
            if theirs and theirs != ours:
                differing.append(f"Other {field}: {theirs}")
        kept.notes = "\n".join(filter(None, dict.fromkeys([kept.notes, other.notes, *differing])))
        kept.created_at = min(kept.created_at, other.created_at)
        kept.is_simulated &= other.is_simulated
        for link in Contact._meta.related_objects:
            rows = getattr(other, link.get_accessor_name() or "")
            rows.update(**{link.field.name: kept})
        # So that erasing the customer still finds what was recorded about the other.
        Change.objects.filter(row=name_of(Contact, other.pk)).update(row=name_of(Contact, kept.pk))
        logged = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Contact))
        logged.filter(object_id=str(other.pk)).update(object_id=str(kept.pk))
        other.delete()
        kept.save()


def _take_down(contact: Contact, details: dict[str, str], unverified: Collection[str]) -> None:
    marked = set(contact.unverified)
    for field, value in details.items():
        is_verified_on_file = getattr(contact, field) and field not in marked
        if value and not (field in unverified and is_verified_on_file):
            setattr(contact, field, value)
            marked = marked | {field} if field in unverified else marked - {field}
    contact.unverified = [field for field in ("name", "phone", "address") if field in marked]
