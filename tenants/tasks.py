"""Where Celery and Django Q look for this app's tasks."""

from tenants.address_list.uploads import read_upload
from tenants.events import deliver_events
from tenants.webhooks.delivery import deliver_webhook

__all__ = ["deliver_events", "deliver_webhook", "read_upload"]
