"""From what was typed, or from a customer's page, to one person's dossier."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass

import phonenumbers
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import Model

from tenants.models import Contact, Identity, Tenant
from tenants.privacy import registry
from tenants.privacy.gathering import gather, tally
from tenants.privacy.registry import Dossier, Lookalike

LONGEST = 254
MOST_OTHER_NUMBERS = 5

_WHATSAPP_ID = re.compile(r"([A-Za-z]{2})(\.[A-Za-z0-9.]{1,140})")
_SCHEME = re.compile(r"(?i)^(whatsapp|tel|sms|mailto):")


class CannotName(Exception):
    """Says why, in words for whoever typed it."""


@dataclass(frozen=True)
class Person:
    dossier: Dossier
    # Those that were chosen are in the dossier too.
    lookalikes: list[Lookalike]


def find_person(tenant: Tenant, who: str | Contact, *, also: Collection[str] = ()) -> Person:
    """`also` holds the keys of the lookalikes that someone has judged to be them."""
    start = _named(tenant, who) if isinstance(who, str) else _with(Dossier(tenant), [who])
    lookalikes = _lookalikes(gather(start))
    if unknown := set(also) - {each.key for each in lookalikes}:
        raise CannotName(f"Not among the possible matches: {', '.join(sorted(unknown))[:200]}.")
    chosen = [each.subject for each in lookalikes if each.key in also]
    return Person(gather(_with(start, chosen)) if chosen else start, lookalikes)


def _named(tenant: Tenant, typed: str) -> Dossier:
    if len(typed) > LONGEST:
        raise CannotName(f"Enter at most {LONGEST} characters.")
    typed = _SCHEME.sub("", typed.strip()).strip()
    if "@" not in typed:
        return _with(Dossier(tenant), [_address(tenant, typed)])
    try:
        validate_email(typed)
    except ValidationError:
        raise CannotName(f"“{typed}” is not a whole email address.") from None
    # Nothing vouches for an email address, so if several gave it, each is only a lookalike.
    gave_it = Contact.objects.filter(tenant=tenant, email__iexact=typed)[:2]
    return _with(Dossier(tenant, email=typed.lower()), gave_it if len(gave_it) == 1 else [])


def _address(tenant: Tenant, typed: str) -> str:
    if hidden := _WHATSAPP_ID.fullmatch(typed):
        return hidden[1].upper() + hidden[2]
    # WhatsApp writes a number with its country code and no plus.
    for spelling in (typed, f"+{typed}"):
        with suppress(phonenumbers.NumberParseException):
            parsed = phonenumbers.parse(spelling, tenant.region)
            is_whole = phonenumbers.is_possible_number_with_reason(parsed)
            if is_whole == phonenumbers.ValidationResult.IS_POSSIBLE:
                number = phonenumbers.format_number(parsed, phonenumbers.PhoneNumberFormat.E164)
                if tenant.loops_back(number):
                    raise CannotName("That is the business's own line.")
                return number
    raise CannotName(
        f"“{typed}” is not a phone number with its area code, a WhatsApp id or an email address."
    )


def _with(dossier: Dossier, subjects: Iterable[Model | str]) -> Dossier:
    """A customer brings every number that they are recognised by."""
    addresses = set(dossier.addresses)
    picked = {model: set(ids) for model, ids in dossier.picked.items()}
    for each in subjects:
        if isinstance(each, str):
            addresses.add(each)
        else:
            picked.setdefault(type(each), set()).add(each.pk)
    identities = dossier.all(Identity)
    recognised = identities.filter(value__in=addresses).values_list("contact", flat=True)
    theirs = identities.filter(contact__in=[*recognised, *picked.get(Contact, ())])
    addresses.update(theirs.values_list("value", flat=True))
    return Dossier(dossier.tenant, frozenset(addresses), dossier.email, picked)


def _lookalikes(dossier: Dossier) -> list[Lookalike]:
    found = [each for source in registry.lookalikes for each in source(dossier)]
    for number in sorted(dossier.callbacks - dossier.addresses)[:MOST_OTHER_NUMBERS]:
        under_it = gather(_with(Dossier(dossier.tenant), [number]))
        if held := tally(under_it):
            title = f"Everything from {number}, a number that they gave"
            detail = ", ".join([*sorted(under_it.names), *map(str.lower, held)])
            found.append(Lookalike(number, title, detail))
    return found
