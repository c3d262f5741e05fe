from tenants.admin import (
    api_keys,
    appointments,
    business,
    calendars,
    chat,
    contacts,
    operators,
    spend,
)

__all__ = [
    "api_keys",
    "appointments",
    "business",
    "calendars",
    "chat",
    "contacts",
    "operators",
    "spend",
]
