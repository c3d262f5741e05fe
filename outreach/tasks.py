"""Where Celery and Django Q look for this app's tasks."""

from outreach.campaigns.pitches import drafting_task
from outreach.campaigns.prospecting import search_task
from outreach.inbound.attachments import fetch_attachment
from outreach.inbound.replying import answer_thread
from outreach.sending.emails import send_email
from outreach.sending.send import send_message

__all__ = [
    "answer_thread",
    "drafting_task",
    "fetch_attachment",
    "search_task",
    "send_email",
    "send_message",
]
