"""The HTTP API. Apps are reached by dotted path, and each owns its router."""

from django.utils.module_loading import import_string
from ninja import NinjaAPI

api = NinjaAPI(title="Ori", version="1", auth=import_string("tenants.api_keys.KeyAuth")())
api.add_router("/collections", "knowledge.api.router", tags=["knowledge"])
