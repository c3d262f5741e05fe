"""Which chat models a business uses, and the budget that they draw on."""

from decimal import Decimal
from functools import partial

from django.conf import settings

from ori.chat import Budget, Chat, ChatClient, Endpoint
from ori.local_model.server import local_endpoint
from ori.outbound import check_url
from tenants.models import ChatModel, Reservation, Tenant
from tenants.spend import OverBudget, reserve


def chat_for(tenant: Tenant, budget: Budget | None = None) -> Chat | None:
    """None when there is no model to ask. Use it inside the tenant's scope, on this thread."""
    endpoints = endpoints_for(tenant)
    budget = budget or partial(reserve_for_chat, tenant)
    return ChatClient(endpoints, budget) if endpoints else None


def endpoints_for(tenant: Tenant) -> list[Endpoint]:
    """The business's own models, else the deployment's; then the local one, while it runs."""
    own = [endpoint_of(row) for row in ChatModel.objects.filter(tenant=tenant, is_active=True)]
    shared = None if own else deployment_endpoint()
    return [each for each in (*own, shared, local_endpoint()) if each]


def endpoint_of(row: ChatModel) -> Endpoint:
    return Endpoint(
        url=row.url,
        model=row.model,
        key=row.key,
        input_price=row.input_price,
        output_price=row.output_price,
        reasoning_effort=row.reasoning_effort,
        guard=check_url,
    )


def deployment_endpoint() -> Endpoint | None:
    if not settings.ORI_CHAT_URL:
        return None
    return Endpoint(
        url=settings.ORI_CHAT_URL,
        model=settings.ORI_CHAT_MODEL,
        key=settings.ORI_CHAT_KEY,
        input_price=settings.ORI_CHAT_INPUT_PRICE,
        output_price=settings.ORI_CHAT_OUTPUT_PRICE,
        reasoning_effort=settings.ORI_CHAT_REASONING_EFFORT,
    )


def reserve_for_chat(tenant: Tenant, amount: Decimal) -> Reservation | None:
    try:
        return reserve(tenant, amount, purpose="chat model")
    except OverBudget:
        return None
