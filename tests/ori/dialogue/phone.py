"""The pure dialogue with the least host that will run it: a diary in memory and local readers."""

from dataclasses import replace
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from ori.booking.business import Business, Service
from ori.booking.hours import Shift
from ori.booking.streets import StreetList
from ori.dialogue import effects, events
from ori.dialogue.engine import step
from ori.dialogue.readers.reading import Sources, read, read_keys
from ori.dialogue.state import Caller, Line, Visit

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
    def __init__(
        self, *, model=None, business=BUSINESS, caller=CALLER, spoken=False, streets=(), **sources
    ):
        self.streets = StreetList(streets)
        business = replace(business, has_address_list=bool(streets))
        self.model, self.sources = model, Sources(**sources)
        self.state, self.log = None, []
        line = Line(can_transfer=True, has_model=model is not None, is_spoken=spoken)
        self.feed(events.Answered(business, caller, line))

    def say(self, *texts):
        for text in texts:
            self.feed(events.Said(text))
        return self.spoken[-1]

    def feed(self, event):
        if isinstance(event, events.Said) and not event.commands:
            event = read(event, self.state, NOW, self.sources)
        elif isinstance(event, events.Keyed):
            event = read_keys(event, self.state, NOW)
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

    @property
    def dispatch(self):
        """Everything that the owner was texted."""
        texts = [each.body for each in self.did(effects.TextDispatch)]
        return " ".join([*texts, *(each.summary for each in self.did(effects.Alert))])

    def _answer(self, request):
        match request:
            case effects.Reword(written):
                return events.Reworded(self.model(written))
            case effects.CheckAddress(address, exactly):
                return events.AddressChecked(*self.streets.look_up(address, exactly=exactly))
            case effects.FindSlots():
                return events.SlotsFound(OPEN)
            case effects.Book(d):
                visit = Visit(1, d.starts_at, d.name, d.phone, str(d.address), d.job.description)
                return events.Booked(visit)
            case effects.Cancel():
                return events.Cancelled()


class Guessing:
    """A chat model that always reads the same."""

    def __init__(self, **guess):
        self.guess = dict.fromkeys(["reason", "remark", "hazard"], "none") | guess
        self.prompts = []

    def structured(self, messages, schema, **limits):
        self.prompts.append(messages[-1]["content"])
        return schema(**dict.fromkeys(["name", "address", "job", "when"], "") | self.guess)
