from uuid import UUID

from django.shortcuts import get_object_or_404

from calls.api.schemas import CallOut, CallWithTranscript, LoadOut, QuoteOut, calls, loads
from calls.loads.quotes import quotes
from calls.models import Load
from tenants.api.inputs import Id, Moment, Phone, Search
from tenants.api.mcp.tools import Area, Limit, Offset, Page, Toolbox

tools = Toolbox()


@tools.reading(Area.CALLS)
def list_calls(
    since: Moment | None = None,
    until: Moment | None = None,
    number: Phone | None = None,
    disposition: Search | None = None,
    limit: Limit = 25,
    offset: Offset = 0,
) -> Page[CallOut]:
    """Calls, newest first. A receptionist's call ends booked, moved, cancelled, emergency,
    transferred, message, declined or abandoned."""
    rows = calls(since=since, until=until, number=number, disposition=disposition)
    return Page[CallOut].of(rows, limit, offset)


@tools.reading(Area.CALLS)
def read_call(call_id: UUID) -> CallWithTranscript:
    """One call, with all that was said."""
    return CallWithTranscript.of(get_object_or_404(calls(), pk=call_id))


@tools.reading(Area.LOADS)
def list_loads(is_open: bool | None = None, limit: Limit = 25, offset: Offset = 0) -> Page[LoadOut]:
    """Freight loads, newest first. Money is in rupees."""
    return Page[LoadOut].of(loads(is_open=is_open), limit, offset)


@tools.reading(Area.LOADS)
def list_quotes(load_id: Id, limit: Limit = 25, offset: Offset = 0) -> Page[QuoteOut]:
    """Transporters' quotes for a load, in rupees: the lowest known total first."""
    return Page[QuoteOut].of(quotes(get_object_or_404(Load, pk=load_id)), limit, offset)
