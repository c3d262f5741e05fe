"""Where Celery looks for this app's tasks."""

from tenants.events import deliver_events
from tenants.webhooks.delivery import deliver_webhook

__all__ = ["deliver_events", "deliver_webhook"]
