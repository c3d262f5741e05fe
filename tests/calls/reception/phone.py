"""The pure dialogue with the least host that will run it: an in-memory diary and no models."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from calls.reception import effects, events
from calls.reception.dialogue import step
from calls.reception.state import Caller, Line, Visit
from ori.booking.business import Business, Shift
from ori.language.jobs import Service

NOW = datetime(2027, 3, 1, 9, 30, tzinfo=ZoneInfo("America/Toronto"))
OPEN = tuple(
    NOW.replace(hour=hour, minute=0) + timedelta(days=day)
    for day in range(1, 5)
    for hour in range(8, 17)
)
BUSINESS = Business(
    name="Demo Plumbing",
    time_zone="America/Toronto",
    shifts=tuple(Shift(weekday, time(8), time(17)) for weekday in range(5)),
    services=(Service("Leaks", ("leak", "pipe")), Service("Fixtures", ("sink", "toilet"))),
    towns=("Toronto", "Scarborough"),
)
CALLER = Caller("+14165550142", can_be_texted=True)
UP_TO_READ_BACK = (
    "My sink is leaking",
    "Dana Whitfield",
    "42 Maple Avenue, Toronto",
    "This number is fine",
    "Tomorrow at ten",
)


class Phone:
    def __init__(self, *, model=None, proposal=None, business=BUSINESS, spoken=False):
        self.model, self.proposal = model, proposal or events.Proposal()
        self.state, self.log = None, []
        line = Line(can_transfer=True, has_model=model is not None, is_spoken=spoken)
        self.feed(events.Answered(business, CALLER, line))

    def say(self, *texts):
        for text in texts:
            self.feed(events.Said(text))
        return self.spoken[-1]

    def feed(self, event):
        taken = step(self.state, event, NOW)
        self.state = taken.state
        self.log += taken.effects
        for effect in taken.effects:
            if isinstance(effect, effects.Request):
                self.feed(self._answer(effect))

    def did(self, kind):
        return [effect for effect in self.log if isinstance(effect, kind)]

    @property
    def spoken(self):
        return [effect.text for effect in self.did(effects.Speak)]

    def _answer(self, request):
        match request:
            case effects.Interpret(said):
                return events.Interpreted(said, proposal=self.proposal)
            case effects.Reword(written):
                return events.Reworded(self.model(written))
            case effects.FindSlots():
                return events.SlotsFound(OPEN)
            case effects.Book(d):
                visit = Visit(1, d.starts_at, d.name, d.phone, str(d.address), d.job.description)
                return events.Booked(visit)
            case effects.Cancel():
                return events.Cancelled()
