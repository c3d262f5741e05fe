from outreach.models.attachments import Attachment
from outreach.models.consent import Consent, Line, Suppression
from outreach.models.emails import Email
from outreach.models.messages import Message
from outreach.models.prospects import Campaign, FollowUp, Pitch, PlaceSearch, Prospect
from outreach.models.setup import TextingSetup
from outreach.models.threads import Channel, Lead, Thread

__all__ = [
    "Attachment",
    "Campaign",
    "Channel",
    "Consent",
    "Email",
    "FollowUp",
    "Lead",
    "Line",
    "Message",
    "Pitch",
    "PlaceSearch",
    "Prospect",
    "Suppression",
    "TextingSetup",
    "Thread",
]
