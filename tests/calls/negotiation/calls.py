"""A negotiation to play against. The ladder is 40,000, 43,000 and 46,000 for twenty tonnes."""

from dataclasses import replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter

from calls.negotiation.dialogue import step
from calls.negotiation.effects import Reword, Speak
from calls.negotiation.events import Opened, Reworded, Said
from calls.negotiation.ladder import Ladder
from calls.negotiation.reading import read
from calls.negotiation.state import Assignment, Load, Phase, State
from calls.negotiation.summaries import summarise

NOW = datetime(2027, 3, 1, 11, tzinfo=ZoneInfo("Asia/Kolkata"))
LOAD = Load("मुंबई", "दिल्ली", "32 ft", 20, "steel coils", date(2027, 3, 2))
ASSIGNMENT = Assignment("Demo Logistics", LOAD, Ladder(40_000, 43_000, 46_000))
STATE = TypeAdapter(State)
TO_READ_BACK = ("haan", "50 hazaar", "44 hazaar", "nahi")
WAYS_IN = {
    Phase.OPENING: (),
    Phase.RATE: ("haan",),
    Phase.OFFER: ("haan", "50 hazaar"),
    Phase.READ_BACK: TO_READ_BACK,
    Phase.TOLLS: (*TO_READ_BACK, "haan"),
    Phase.GST: (*TO_READ_BACK, "haan", "haan"),
    Phase.ADVANCE: (*TO_READ_BACK, "haan", "haan", "haan"),
    Phase.READ_TERMS: (*TO_READ_BACK, "haan", "haan", "haan", "aadha", "nahi"),
}


class Call:
    def __init__(self, *script, earlier=None, model=None, **changes):
        self.state, self.model, self.effects, self.rules = None, model, [], []
        assignment = replace(ASSIGNMENT, has_model=model is not None, **changes)
        self.play(Opened(assignment, earlier), *script)

    def play(self, *script):
        for event in script:
            if isinstance(event, str):
                event = read(Said(event), self.state, NOW)
            taken = step(self.state, event, NOW)
            self.state = STATE.validate_json(STATE.dump_json(taken.state))
            assert self.state == taken.state
            self.effects += taken.effects
            self.rules.append(taken.rule)
            for request in (each for each in taken.effects if isinstance(each, Reword)):
                self.play(Reworded(self.model(request)))
        return self

    @property
    def spoken(self):
        return [effect for effect in self.effects if isinstance(effect, Speak)]

    @property
    def said(self):
        return self.spoken[-1].text

    @property
    def terms(self):
        """As heard, whether or not they are confirmed."""
        return self.state.standing.terms

    @property
    def summary(self):
        return summarise(self.state)
