"""The console's pages for this app's models. `base` has the classes that every app's extend."""

from tenants.admin import (
    api_keys,
    appointments,
    business,
    calendars,
    chat,
    contacts,
    experiments,
    lessons,
    logs,
    operators,
    restores,
    streets,
    webhooks,
)

__all__ = [
    "api_keys",
    "appointments",
    "business",
    "calendars",
    "chat",
    "contacts",
    "experiments",
    "lessons",
    "logs",
    "operators",
    "restores",
    "streets",
    "webhooks",
]
