"""A widget's own daily budget, which lies within its business's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from calls.models import Call, Charge, Widget
from ori.ml.chat import ChatClient, Message
from ori.ml.chat.protocols import MAX_TOKENS, Schema
from tenants.business.chat import endpoints_for
from tenants.business.spend import OverBudget, reserve
from tenants.models import Reservation
from tenants.models.locks import one_at_a_time


def spent_today(widget: Widget) -> Decimal:
    today = widget.charges.filter(day=timezone.localdate(timezone=widget.tenant.zone))
    return today.aggregate(total=Sum("amount"))["total"] or Decimal(0)


@dataclass(frozen=True)
class SetAside:
    charge: Charge
    reservation: Reservation

    @transaction.atomic
    def settle(self, actual: Decimal) -> None:
        Charge.objects.filter(pk=self.charge.pk).update(amount=round(actual, 6))
        self.reservation.settle(actual)


def set_aside(widget: Widget, amount: Decimal, purpose: str, call: Call | None = None) -> SetAside:
    """From both budgets, or from neither. Raises OverBudget."""
    tenant = widget.tenant
    with one_at_a_time(tenant):
        if spent_today(widget) + amount > widget.daily_budget:
            raise OverBudget(f"The widget's daily budget of US${widget.daily_budget} is spent.")
        reservation = reserve(tenant, amount, purpose=purpose)
        charge = Charge.objects.create(
            tenant=tenant,
            widget=widget,
            call=call,
            day=reservation.spend.day,
            amount=reservation.amount,
        )
    return SetAside(charge, reservation)


class MeteredChat:
    """The business's chat models on the widget's budget, noting whether any was sent anything."""

    def __init__(self, widget: Widget) -> None:
        self.widget = widget
        self.endpoints = endpoints_for(widget.tenant)
        self._client = ChatClient(self.endpoints, self._pay)
        self._requests = self._unpaid = 0

    @property
    def was_asked(self) -> bool:
        return self._requests * len(self.endpoints) > self._unpaid

    def text(
        self, messages: Sequence[Message], *, deadline_s: float, max_tokens: int = MAX_TOKENS
    ) -> str | None:
        return self._asking().text(messages, deadline_s=deadline_s, max_tokens=max_tokens)

    def structured(
        self,
        messages: Sequence[Message],
        schema: type[Schema],
        *,
        deadline_s: float,
        max_tokens: int = MAX_TOKENS,
    ) -> Schema | None:
        client = self._asking()
        return client.structured(messages, schema, deadline_s=deadline_s, max_tokens=max_tokens)

    def stream(
        self, messages: Sequence[Message], *, deadline_s: float, max_tokens: int = MAX_TOKENS
    ) -> Iterator[str]:
        return self._asking().stream(messages, deadline_s=deadline_s, max_tokens=max_tokens)

    def _asking(self) -> ChatClient:
        self._requests += 1
        return self._client

    def _pay(self, amount: Decimal) -> SetAside | None:
        try:
            return set_aside(self.widget, amount, "chat model")
        except OverBudget:
            self._unpaid += 1
            return None
