"""The HTTP API. Apps are reached by dotted path, and each owns its routers."""

from django.utils.module_loading import import_string

ROUTERS = [
    "calls.api.calls.router",
    "tenants.api.appointments.router",
    "outreach.api.texts.router",
    "outreach.api.prospects.router",
    "calls.api.loads.router",
    "knowledge.api.routes.router",
    "referee.api.routes.router",
]

api = import_string("tenants.api.site.Api")(title="Ori", version="1")
for router in ROUTERS:
    api.add_router("", router)
