"""Where Celery looks for this app's tasks."""

from outreach.sending import send_message

__all__ = ["send_message"]
