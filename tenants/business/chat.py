"""Which chat models a business uses, and the budget that they draw on."""

import time
from decimal import Decimal
from functools import partial

from django.conf import settings
from pydantic import BaseModel

from ori.ml.chat import Budget, Chat, ChatClient, Endpoint, Message
from ori.ml.chat.outages import Outages
from ori.ml.local_model.server import local_endpoint
from ori.net.outbound import check_url
from ori.ops.doctor import Finding, fail, ok, warn
from tenants.business.spend import OverBudget, reserve
from tenants.models import ChatModel, Reservation, Tenant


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


CHAT_PATIENCE_S = 30


SLOW_CHAT_S = 2


class Readiness(BaseModel):
    ready: bool


def chat_model(tenant: Tenant, endpoint: Endpoint) -> Finding:
    """Ask this one model a small real question, whatever outages are remembered."""
    reasons: list[str] = []
    chat = ChatClient(
        [endpoint], partial(reserve_for_chat, tenant), Outages(), lambda _, why: reasons.append(why)
    )
    question = [Message(role="user", content='Reply with {"ready": true}')]
    began = time.monotonic()
    reply = chat.structured(question, Readiness, deadline_s=CHAT_PATIENCE_S)
    seconds = time.monotonic() - began
    if reply is None:
        return fail(
            f"Chat model {endpoint} {reasons[0]}.",
            "Check its base URL, model name and key.",
        )
    answered = f"Chat model {endpoint} answered in {seconds:.1f} s."
    if seconds > SLOW_CHAT_S:
        return warn(answered, "Choose a faster one, or calls will mostly use the written lines.")
    return ok(answered)
