"""Where Celery looks for this app's tasks."""

from tenants.events import deliver_events

__all__ = ["deliver_events"]
