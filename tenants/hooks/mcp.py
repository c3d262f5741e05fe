from tenants.api.inputs import Day, Phone
from tenants.api.mcp.tools import Area, Limit, Offset, Page, Toolbox
from tenants.api.schemas import AppointmentOut, Standing, appointments

tools = Toolbox()


@tools.reading(Area.APPOINTMENTS)
def list_appointments(
    first_day: Day | None = None,
    last_day: Day | None = None,
    status: Standing | None = None,
    number: Phone | None = None,
    limit: Limit = 25,
    offset: Offset = 0,
) -> Page[AppointmentOut]:
    """Appointments, earliest first. Both days are included; leave them out for all time."""
    rows = appointments(first_day=first_day, last_day=last_day, status=status, number=number)
    return Page[AppointmentOut].of(rows, limit, offset)
