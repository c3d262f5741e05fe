from django import template

from calls.negotiation.rupees import in_rupees

register = template.Library()


@register.filter
def rupees(amount: int | None) -> str:
    return "" if amount is None else in_rupees(amount)
