"""MCP at /mcp. A key sees the tools of the areas that it may read."""

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.module_loading import import_string
from django.views.decorators.csrf import csrf_exempt

from tenants.api.admission import count_request, identify
from tenants.api.errors import Refusal, respond_to
from tenants.models.api_keys import Area
from tenants.scope import tenant_scope

# By name, since every command loads the URLs and the SDK is slow to import.
EXCHANGE = "tenants.api.mcp.exchange.exchange"


@csrf_exempt
def endpoint(request: HttpRequest) -> HttpResponse:
    try:
        key = identify(request.headers.get("Authorization", ""))
        allowance = count_request(key, timezone.now())
        if request.method != "POST":
            raise Refusal(405, "Ori keeps no stream or session open.", headers={"Allow": "POST"})
        areas = frozenset(filter(key.may, Area))
        with tenant_scope(key.tenant_id):
            response: HttpResponse = async_to_sync(import_string(EXCHANGE))(
                request, request.body, areas
            )
    except Exception as error:
        return respond_to(request, error)
    for name, value in allowance.items():
        response[name] = value
    return response
