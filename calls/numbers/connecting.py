"""Giving a business a Twilio account and a number. What is done is what its owner was shown."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils.crypto import salted_hmac
from twilio.base.exceptions import TwilioRestException
from twilio.rest.api.v2010.account.incoming_phone_number import IncomingPhoneNumberInstance

from calls.numbers import account, wiring
from calls.numbers.wiring import Change
from ori.language.phone_numbers import is_fictional
from ori.net.twilio import FAULTS, Twilio
from ori.ops.doctor import Finding
from outreach.models import TextingSetup
from tenants.accounts import audit
from tenants.business.twilio_account import twilio_for
from tenants.models import Number, Tenant, TwilioAccount, User
from tenants.models.locks import unless_running
from tenants.scope import across_tenants

MOST_LISTED, MOST_OFFERED = 200, 10
TAKEN = "Another business on this Ori has that number."


class Refused(Exception):
    """Says why, to the owner."""


@dataclass(frozen=True)
class Plan:
    tenant: Tenant
    twilio: Twilio
    e164: str
    changes: list[Change]
    # What Ori cannot put right.
    findings: list[Finding]
    # Twilio's record of the number. With none, it is to be bought.
    number: Any = None
    price: str = ""

    @property
    def is_new(self) -> bool:
        return not self.tenant.number_set.filter(e164=self.e164).exists()

    @property
    def seal(self) -> str:
        """Differs if anything that was shown does."""
        changes = [(x.label, x.was, x.will_be, x.caution, x.fields) for x in self.changes]
        shown = (self.tenant.pk, self.twilio, self.e164, bool(self.number), self.price, changes)
        return salted_hmac("calls.numbers", repr(shown), algorithm="sha256").hexdigest()


@contextmanager
def asking_twilio() -> Iterator[None]:
    try:
        yield
    except FAULTS as error:
        if isinstance(error, TwilioRestException) and error.status < 500:
            raise Refused(f"Twilio refused: {error.msg}") from error
        raise Refused(
            "Twilio did not answer, or no longer accepts this Auth Token. Try again in a minute."
        ) from error


def save_account(tenant: Tenant, twilio: Twilio, *, by: User) -> None:
    """Only one that works, and that has the numbers on which calls are coming now."""
    with asking_twilio():
        try:
            status = twilio.client.api.v2010.accounts(twilio.account_sid).fetch().status
        except TwilioRestException as error:
            if error.status in (401, 403, 404):
                raise Refused("Twilio does not accept that Account SID and Auth Token.") from error
            raise
        if status != "active":
            raise Refused(f"That account is {status}. Reactivate it in Twilio's console.")
        if (before := twilio_for(tenant)) and before.account_sid != twilio.account_sid:
            for e164 in tenant.number_set.values_list("e164", flat=True):
                if not (is_fictional(e164) or wiring.find(twilio, e164)):
                    raise Refused(
                        f"That account does not have {e164}, whose calls would stop. "
                        "Move the number to it first, or ask staff to remove the number."
                    )
    credentials = {"account_sid": twilio.account_sid, "auth_token": twilio.auth_token}
    saved, _ = TwilioAccount.objects.update_or_create(credentials, tenant=tenant)
    audit.record(saved, "Entered the Twilio account's credentials.", by=by)


def to_choose_from(twilio: Twilio) -> list[Any]:
    """The account's numbers that take calls, and that no business has."""
    with asking_twilio():
        listed = twilio.client.incoming_phone_numbers.list(limit=MOST_LISTED, page_size=MOST_LISTED)
    with across_tenants():
        held = Number.objects.filter(e164__in=[each.phone_number for each in listed])
        taken = set(held.values_list("e164", flat=True))
    return [x for x in listed if x.capabilities.get("voice") and x.phone_number not in taken]


def for_sale(tenant: Tenant, twilio: Twilio, area_code: str) -> list[Any]:
    near = {"area_code": area_code} if area_code else {}
    with asking_twilio():
        local = twilio.client.available_phone_numbers(tenant.region).local
        return list(local.list(voice_enabled=True, sms_enabled=True, limit=MOST_OFFERED, **near))


def plan(tenant: Tenant, twilio: Twilio, e164: str, *, may_buy: bool) -> Plan:
    """It changes nothing."""
    if not settings.ORI_PUBLIC_URL.startswith("https://"):
        raise Refused("Twilio cannot reach Ori until ORI_PUBLIC_URL is an https address.")
    if _is_anothers(tenant, e164):
        raise Refused(TAKEN)
    with asking_twilio():
        number = wiring.find(twilio, e164)
    if number is None and not may_buy:
        raise Refused(f"{e164} is not a number of Twilio account {twilio.account_sid}.")
    if number is None:
        faults = list(wiring.own_faults(tenant, _as_bought(twilio, e164)))
    elif number.capabilities.get("voice"):
        faults = list(wiring.faults(tenant, twilio, number))
    else:
        raise Refused(f"{e164} cannot take calls.")
    changes = [each.change for each in faults if each.change]
    findings = [*(x.finding for x in faults if not x.change), *account.findings(tenant, twilio)]
    price = "" if number else _monthly_price(tenant, twilio)
    return Plan(tenant, twilio, e164, changes, findings, number, price)


def carry_out(agreed: Plan, *, by: User) -> None:
    """Safe to repeat: Twilio sells a number once, and a later plan finds it in the account."""
    tenant, number = agreed.tenant, agreed.number
    fields = {name: value for each in agreed.changes for name, value in each.fields.items()}
    with unless_running(f"number:{agreed.e164}") as is_ours:
        if not is_ours:
            raise Refused("That number is being connected already. Reload this page in a moment.")
        if number is None:
            _buy(agreed, fields)
        # Before Twilio is pointed here, so that no call comes to a number that Ori does not know.
        row = _claim(tenant, agreed.e164)
        done = [f"{each.label}: {each.was or 'empty'} → {each.will_be}" for each in agreed.changes]
        what = "Asked Twilio to connect it." if number else f"Bought it. {agreed.price}"
        audit.record(row, "\n".join([what, *done]), by=by)
        with asking_twilio():
            if number and fields:
                number.update(**fields)
            for each in agreed.changes:
                if each.make:
                    each.make()


def _buy(agreed: Plan, fields: dict[str, str]) -> None:
    try:
        agreed.twilio.client.incoming_phone_numbers.create(phone_number=agreed.e164, **fields)
    except FAULTS as error:
        with suppress(*FAULTS):
            if wiring.find(agreed.twilio, agreed.e164):
                return
        if isinstance(error, TwilioRestException) and error.status < 500:
            raise Refused(
                f"Twilio would not sell it, so nothing was bought: {error.msg}"
            ) from error
        raise Refused(
            f"Twilio did not say whether {agreed.e164} was bought. "
            "Look for it among the account's numbers before you buy another."
        ) from error


def _claim(tenant: Tenant, e164: str) -> Number:
    try:
        with transaction.atomic():
            return Number.objects.get_or_create(tenant=tenant, e164=e164)[0]
    except IntegrityError:
        raise Refused(TAKEN) from None


def _is_anothers(tenant: Tenant, e164: str) -> bool:
    """Their WhatsApp sender counts, since its messages would follow the number."""
    with across_tenants():
        held = [Number.objects.filter(e164=e164), TextingSetup.objects.filter(whatsapp_number=e164)]
        return any(rows.exclude(tenant=tenant).exists() for rows in held)


def _as_bought(twilio: Twilio, e164: str) -> Any:
    fresh = {"phone_number": e164, "capabilities": {"voice": True, "sms": True}}
    return IncomingPhoneNumberInstance(twilio.client.api.v2010, fresh, twilio.account_sid)


def _monthly_price(tenant: Tenant, twilio: Twilio) -> str:
    with suppress(*FAULTS):
        country = twilio.client.pricing.v1.phone_numbers.countries(tenant.region).fetch()
        for each in country.phone_number_prices:
            if each["number_type"] == "local":
                return f"{Decimal(each['current_price']):.2f} {country.price_unit.upper()} a month"
    return ""
