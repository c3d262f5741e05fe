from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from calls.models import LEFT_A_MESSAGE, Call
from ori.dialogue.outcomes import Disposition

_CAN_BE_REACHED = ~Q(caller_number="") | Q(result__has_key="phone")
_WANTED_SOMETHING = Q(result__has_any_keys=["name", "phone", "address", "job"]) | ~Q(trouble="")
_REAL = Q(is_test=False)

KINDS = {
    "live": ("Live", Q(ended_at=None)),
    "booked": ("Bookings", _REAL & Q(disposition__in=[Disposition.BOOKED, Disposition.MOVED])),
    "messages": ("Messages", _REAL & LEFT_A_MESSAGE),
    "leads": (
        "Leads who hung up",
        _REAL & Q(disposition=Disposition.ABANDONED) & _CAN_BE_REACHED & _WANTED_SOMETHING,
    ),
    "tests": ("Tests", ~_REAL),
}


class KindFilter(admin.SimpleListFilter):
    title = "kind"
    parameter_name = "show"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, title) for name, (title, _) in KINDS.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Call]) -> QuerySet[Call]:
        kind = KINDS.get(self.value() or "")
        return queryset.filter(kind[1]) if kind else queryset


class FollowUpFilter(admin.SimpleListFilter):
    title = "follow-up"
    parameter_name = "follow_up"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("due", "Not followed up"), ("done", "Followed up")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Call]) -> QuerySet[Call]:
        if not self.value():
            return queryset
        return queryset.filter(followed_up_at__isnull=self.value() == "due")
