from calls.models import Call
from calls.studio.forms import full_number
from calls.voice.dispatch import CannotTakeOver, take_over
from tenants.access import OWNERS, Visitor, holds_role


def known_numbers(call: Call) -> list[str]:
    """The business's own people whom this call may be put through to, likeliest first."""
    tenant = call.tenant
    named = tenant.transfer_set.values_list("number", flat=True)
    on_call = [*tenant.on_rota(call.started_at), *tenant.on_call_numbers]
    numbers = [tenant.transfer_target, *on_call, *tenant.dispatch, *named]
    return [number for number in dict.fromkeys(numbers) if call.may_ring(number)]


def take_over_as(user: Visitor, call: Call, typed: str) -> str:
    """The business pays for the call, so only those who set its numbers may ring a new one."""
    number = full_number(typed, call.tenant.region)
    if not number:
        raise CannotTakeOver("Enter the full number of the phone to ring.")
    if number not in known_numbers(call) and not holds_role(user, OWNERS, call.tenant_id):
        raise CannotTakeOver("Choose one of the business's transfer, on-call or dispatch numbers.")
    return take_over(call, number=number)
