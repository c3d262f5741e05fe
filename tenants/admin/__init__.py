from tenants.admin import (
    api_keys,
    appointments,
    business,
    calendars,
    changes,
    chat,
    contacts,
    experiments,
    lessons,
    operators,
    spend,
    webhooks,
)

__all__ = [
    "api_keys",
    "appointments",
    "business",
    "calendars",
    "changes",
    "chat",
    "contacts",
    "experiments",
    "lessons",
    "operators",
    "spend",
    "webhooks",
]
