"""Where Celery and Django Q look for this app's tasks."""

from tenants.business.address_list import read_upload
from tenants.events.outbox import deliver_events
from tenants.events.webhooks import deliver_webhook

__all__ = ["deliver_events", "deliver_webhook", "read_upload"]
