"""Where Celery looks for this app's tasks."""

from outreach.answering import answer_thread
from outreach.attachments.fetching import fetch_attachment
from outreach.emails import send_email
from outreach.sending import send_message

__all__ = ["answer_thread", "fetch_attachment", "send_email", "send_message"]
