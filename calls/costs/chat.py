"""Puts what a call's chat requests cost on that call's bill, as well as on the day's budget."""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import F

from calls.costs.models import CostPart
from calls.models import Call
from tenants.chat import reserve_for_chat
from tenants.models import Reservation


@dataclass(frozen=True)
class Billed:
    call: Call
    reservation: Reservation

    def settle(self, actual: Decimal, /) -> None:
        self.reservation.settle(actual)
        part, _ = CostPart.objects.get_or_create(
            tenant=self.call.tenant, call=self.call, kind=CostPart.Kind.CHAT
        )
        CostPart.objects.filter(pk=part.pk).update(
            quantity=F("quantity") + 1, amount=F("amount") + actual
        )


def reserve_for(call: Call, amount: Decimal) -> Billed | None:
    reservation = reserve_for_chat(call.tenant, amount)
    return Billed(call, reservation) if reservation else None
