"""What an operator does, with no workers."""

from datetime import datetime
from zoneinfo import ZoneInfo

from outreach.campaigns import pacing
from outreach.campaigns.importing import import_list
from outreach.campaigns.pitches import approve, drafting_task, enrol
from outreach.sending import line_types
from tests.outreach.phone import send_all

# A Monday.
NOW = datetime(2027, 3, 1, 11, tzinfo=ZoneInfo("America/Toronto"))
DANA, RAJ, ZOE = NUMBERS = ["+14165550151", "+14165550152", "+14165550153"]


def sheet(*numbers):
    rows = (f"{each},Dana Okafor,Birchline,Family-owned.,express,A signed form" for each in numbers)
    return "\n".join(["phone,contact,company,about,consent,evidence", *rows]).encode()


def draft(campaign, *numbers, now=NOW):
    enrol(campaign, import_list(campaign.tenant, "list.csv", sheet(*numbers), now=now).prospects)
    drafting_task(campaign.tenant_id, campaign.pk)


def approve_all(campaign, now=NOW):
    shown = dict.fromkeys(campaign.pitches.values_list("pk", flat=True), "")
    return approve(campaign, shown, by=None, now=now)


def launch(campaign, *numbers, now=NOW):
    draft(campaign, *numbers, now=now)
    for number in numbers:
        line_types.approve(campaign.tenant, number, by=None)
    approve_all(campaign, now)


def tick(campaign, now=NOW):
    message = pacing.step(campaign, now=now)
    send_all(now)
    return message


class Scripted:
    """A chat model that gives the next reply written for each schema, and then none."""

    def __init__(self, **replies):
        self.replies, self.prompts = replies, []

    def structured(self, messages, schema, **limits):
        self.prompts.append(" ".join(message["content"] for message in messages))
        left = self.replies.get(schema.__name__)
        return schema(**left.pop(0)) if left else None
