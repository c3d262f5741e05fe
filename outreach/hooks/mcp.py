from django.shortcuts import get_object_or_404

from outreach.api import schemas
from outreach.api.schemas import CampaignOut, MessageOut, ProspectOut, SuppressionOut, ThreadOut
from outreach.models import Message, Suppression, Thread
from tenants.api.inputs import Id, Moment, Phone, Search, narrowed
from tenants.api.mcp.tools import Area, Limit, Offset, Page, Toolbox

tools = Toolbox()


@tools.reading(Area.PROSPECTS)
def list_prospects(
    search: Search = "", campaign_id: Id | None = None, limit: Limit = 25, offset: Offset = 0
) -> Page[ProspectOut]:
    """Prospects and how far each has got. `search` looks in name, company, number, city, trade."""
    rows = schemas.prospects(search=search, campaign_id=campaign_id)
    return Page[ProspectOut].of(rows, limit, offset)


@tools.reading(Area.PROSPECTS)
def campaign_figures(limit: Limit = 25, offset: Offset = 0) -> Page[CampaignOut]:
    """Each campaign, with how many prospects were contacted, replied, booked or opted out."""
    return Page[CampaignOut].of(schemas.campaigns(), limit, offset)


@tools.reading(Area.TEXTS)
def list_threads(
    number: Phone | None = None,
    needs_person: bool | None = None,
    limit: Limit = 25,
    offset: Offset = 0,
) -> Page[ThreadOut]:
    """SMS and WhatsApp conversations, most recently active first."""
    rows = schemas.threads(number=number, needs_person=needs_person)
    return Page[ThreadOut].of(rows, limit, offset)


@tools.reading(Area.TEXTS)
def read_thread(thread_id: Id, limit: Limit = 25, offset: Offset = 0) -> Page[MessageOut]:
    """Both sides of one conversation, newest first."""
    messages = get_object_or_404(Thread, pk=thread_id).messages.order_by("-id")
    return Page[MessageOut].of(messages, limit, offset)


@tools.reading(Area.TEXTS)
def send_log(
    number: Phone | None = None,
    status: Message.Status | None = None,
    since: Moment | None = None,
    limit: Limit = 25,
    offset: Offset = 0,
) -> Page[MessageOut]:
    """The texts that the business sent or tried to, newest first, with why any did not go."""
    rows = schemas.send_log(number=number, status=status, since=since)
    return Page[MessageOut].of(rows, limit, offset)


@tools.reading(Area.TEXTS)
def delivery_status(message_id: Id) -> MessageOut:
    """What became of one text, as the carrier last reported it."""
    return MessageOut.model_validate(get_object_or_404(Message, pk=message_id))


@tools.reading(Area.TEXTS)
def list_suppressions(
    number: Phone | None = None, limit: Limit = 25, offset: Offset = 0
) -> Page[SuppressionOut]:
    """The numbers that have opted out, newest first. Give `number` to check one."""
    rows = narrowed(Suppression.objects.all(), number=number)
    return Page[SuppressionOut].of(rows, limit, offset)
