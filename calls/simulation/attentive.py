"""A caller who keeps to the script, and also listens.

They know what they mean from a rehearsal in which every word was heard. When the real call strays
from it they do what a person would: say it again, object to the read-back, and spell when asked.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from calls.conversation.turns import Reply
from calls.simulation import improvising
from calls.simulation.caller import Ear, Move, ScriptedCaller, is_yes_or_no
from calls.simulation.scenario import Scenario
from calls.speech.transcript import Hints
from ori.booking.details import Details
from ori.dialogue import lines
from ori.dialogue.state import ABOUT_A_PIECE, Goal, Phase, State

MISSED = {"not_understood", "silence", "backchannel", "no_reason_yet", "aside", "unsure_why"}
MOST_REPEATS = 2
MOST_OBJECTIONS = 8
_CLEARER = {"yes": "Yes, that's right", "no": "No, it isn't", "no thanks": "No, thank you"}


@dataclass
class Beat:
    """One answer in the rehearsal: what Ori held when it asked, and what it made of the answer."""

    phase: Phase
    details: Details
    rule: str = ""


class Rehearser(ScriptedCaller):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.beats: dict[tuple[str, int], Beat] = {}
        self._last: Beat | None = None

    def respond(self, reply: Reply, state: State) -> Move:
        if self._last:
            self._last.rule = reply.rule
        key = self._key(reply.asking, is_yes_or_no(state))
        self._last = self.beats[key, self._used[key]] = Beat(state.phase, state.details)
        return self.answer(reply.asking, is_yes_or_no(state))


class AttentiveCaller(ScriptedCaller):
    def __init__(
        self,
        scenario: Scenario,
        ear: Ear,
        hints: Hints,
        rehearsal: Mapping[tuple[str, int], Beat],
    ) -> None:
        super().__init__(scenario, ear, hints)
        self._same, self._rehearsal = ear.sounds_the_same, rehearsal
        self._last: Beat | None = None
        self._asked: Phase | None = None
        self._repeats = 0
        self._objections = Counter[str]()
        self._grievance = ""

    def respond(self, reply: Reply, state: State) -> Move:
        scripted = self._last
        missed = reply.rule in MISSED and scripted is not None and scripted.rule not in MISSED
        if lines.TO_BE_SURE in reply.text and not self._grievance:
            return self._say(_CLEARER["yes"], reply.asking)
        still_asking = state.phase is self._asked or self._asked is Phase.OPENING
        self._asked = state.phase
        if missed and still_asking and self._repeats < MOST_REPEATS:
            self._repeats += 1
            again = _CLEARER.get(self.last_line.lower().strip(".!"), self.last_line)
            return self._say(again, reply.asking)
        self._repeats, self._last = 0, None
        key = self._key(reply.asking, is_yes_or_no(state))
        due = self._rehearsal.get((key, self._used[key]))
        line = self._objection(reply, state) if key != "opening" else ""
        if not line and due and due.phase is state.phase:
            self._last = due
        elif not line and (state.goal is not Goal.MESSAGE or state.phase in ABOUT_A_PIECE):
            line = improvising.answer(state, self._meant(), reply.text)
        if line in ("Yes", "No") and reply.rule in MISSED:
            line = _CLEARER[line.lower()]
        return self._say(line or self._next_line(key), reply.asking)

    def interrupted(self) -> None:
        self._last = None

    def _meant(self) -> Details:
        """As it stood at the read-back that the script has reached, or else at the end."""
        beats = self._rehearsal
        read_backs = [beat for beat in beats.values() if beat.phase is Phase.READ_BACK]
        if not read_backs:
            return [Details(), *(beat.details for beat in beats.values())][-1]
        return read_backs[min(self._used["confirm"], len(read_backs) - 1)].details

    def _objection(self, reply: Reply, state: State) -> str:
        """What they say ahead of the script, because Ori has just said something wrong."""
        meant = self._meant()
        rehearsed = {beat.phase for beat in self._rehearsal.values()}
        if state.phase is Phase.CORRECTION and not (self._grievance or state.phase in rehearsed):
            self._grievance = improvising.wrong_part(state.details, meant, self._same, False)
        if state.phase is Phase.CORRECTION and self._grievance:
            return improvising.NAMED[self._grievance]
        if state.phase is Phase.FAR_TOWN and state.details.address.town != meant.address.town:
            return improvising.answer(state, meant, reply.text)
        if self._objections.total() >= MOST_OBJECTIONS:
            return ""
        if state.phase is Phase.ANYTHING_ELSE and meant.starts_at and meant.job:
            turned_away = reply.text.startswith(lines.OUT_OF_SCOPE.partition("{")[0])
            self._objections["job"] += turned_away
            return meant.job.description if turned_away else ""
        if state.phase is not Phase.READ_BACK or state.goal is Goal.CANCEL:
            return ""
        if Phase.READ_BACK not in rehearsed:
            return ""
        # An objection that was lost on the line is made again, though the details are not reread.
        was_spelled = lines.SPELLED_BACK[:6] in reply.text or self._grievance == "last name"
        self._grievance = improvising.wrong_part(state.details, meant, self._same, was_spelled)
        if not self._grievance:
            return ""
        self._objections[self._grievance] += 1
        restated = improvising.restate(self._grievance, meant, state)
        first_time = self._objections[self._grievance] == 1
        return f"No, {restated if first_time and restated else improvising.NAMED[self._grievance]}"


class AgreeableCaller(AttentiveCaller):
    """Answers what they are asked, and agrees to whatever is read back to them."""

    def respond(self, reply: Reply, state: State) -> Move:
        if state.phase in (Phase.LETTERS_HEARD, Phase.FAR_TOWN):
            return self._say(_CLEARER["yes"], reply.asking)
        return super().respond(reply, state)

    def _objection(self, reply: Reply, state: State) -> str:
        return ""
