"""The HTTP API. Apps are reached by dotted path, and each owns its routers."""

from django.utils.module_loading import import_string

ROUTERS = [
    "calls.api.router",
    "tenants.api.appointments.router",
    "outreach.api.texts.router",
    "outreach.api.prospects.router",
    "calls.loads.api.router",
    "knowledge.api.router",
    "referee.api.router",
]

api = import_string("tenants.api.site.Api")(title="Ori", version="1")
for router in ROUTERS:
    api.add_router("", router)
