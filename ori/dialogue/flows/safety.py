"""Danger and urgency, which come before whatever else was said."""

from ori.dialogue import lines
from ori.dialogue.flows.turn import Turn
from ori.dialogue.meanings import Cue, Hazard, Reason, Subject, Trouble, Urgency
from ori.dialogue.state import Goal, Phase, Words
from ori.dialogue.trust import Understood


def hazard_in(turn: Turn, heard: Understood) -> Hazard | None:
    """One that was heard outright, or that the answer to the safety question did not rule out."""
    state = turn.state
    if state.phase is not Phase.SAFETY or heard.hazard:
        return heard.hazard
    is_in_doubt = heard.yes or heard.says(Cue.UNSURE) or state.misses
    return state.suspected if is_in_doubt and not heard.no else None


def warn(turn: Turn, hazard: Hazard, heard: Understood) -> None:
    state, said = turn.state, heard.text
    stays = hazard is Hazard.MEDICAL
    said = f"{state.unplaced} ... {said}" if state.suspected else said
    state.urgency, state.suspected, state.unsaid = Urgency.DANGER, None, []
    _raise_alarm(turn, f"DANGER, told to {'' if stays else 'get out and '}call 911", said)
    if heard.language:
        turn.say(lines.DANGER_IN_THEIR_LANGUAGE[heard.language])
    turn.say(lines.DANGER[hazard])
    turn.say(lines.ALERTED)
    turn.hang_up(lines.MEDICAL_GOODBYE if stays else lines.DANGER_GOODBYE)


def interrupt(turn: Turn, hazard: Hazard, heard: Understood) -> None:
    """Ask the one safety question, and hold everything else until it is answered."""
    state = turn.state
    state.suspected, state.interrupted, state.unplaced = hazard, state.phase, heard.text
    introduction = int(state.line.is_thread and state.spoke_at is None)
    state.held_reasons, state.held_words = heard.reasons, state.unsaid[introduction:]
    del state.unsaid[introduction:]
    ask(turn)


def ask(turn: Turn) -> None:
    assert turn.state.suspected
    turn.ask(Phase.SAFETY, sign=lines.SIGNS[turn.state.suspected])


def resume(turn: Turn, heard: Understood) -> None:
    """They said no. That answers the safety question, and not the one that it interrupted."""
    state = turn.state
    assert state.suspected
    state.ruled_out.add(state.suspected)
    turn.wait_for(state.interrupted)
    state.unsaid = [Words(lines.GOOD), *state.held_words, *state.unsaid]
    heard.reasons, heard.text = state.held_reasons, state.unplaced
    heard.no = heard.yes = False
    state.suspected, state.held_reasons, state.held_words, state.unplaced = None, [], [], ""


def raise_if_urgent(turn: Turn, heard: Understood) -> bool:
    state = turn.state
    if heard.trouble and state.urgency is Urgency.URGENT and state.nobody_answered:
        turn.say(lines.ON_CALL)
        return True
    if heard.trouble is None or state.urgency is not Urgency.ROUTINE:
        return False
    is_booking = (state.goal is Goal.BOOK or heard.wants(Reason.JOB)) and not state.visit
    if heard.may_wait and is_booking and state.phase is not Phase.CAN_WAIT:
        if Phase.CAN_WAIT not in state.settled:
            state.maybe_urgent = heard.trouble, heard.text
        return False
    is_told_anyway = any(each.subject is Subject.SHUT_OFF for each in heard.questions)
    raise_as_urgent(turn, heard.trouble, heard.text, advises=not is_told_anyway)
    return True


def raise_as_urgent(turn: Turn, trouble: Trouble, said: str, *, advises: bool = True) -> None:
    state = turn.state
    if state.maybe_urgent and state.maybe_urgent[1] != said:
        said = f"{state.maybe_urgent[1]} ... {said}"
    state.urgency, state.trouble, state.maybe_urgent = Urgency.URGENT, trouble, None
    turn.say(lines.URGENT)
    if trouble in lines.MEANWHILE and state.business.makes_visits and advises:
        turn.say(lines.MEANWHILE[trouble])
    _raise_alarm(turn, "URGENT", said)


def alert_if_unanswered(turn: Turn) -> None:
    """Someone who leaves the safety question hanging may have left because of the danger."""
    if turn.state.suspected:
        turn.state.urgency = Urgency.URGENT
        _raise_alarm(turn, "POSSIBLE DANGER, safety question not answered", turn.state.unplaced)
    elif turn.state.maybe_urgent:
        turn.state.urgency = Urgency.URGENT
        _raise_alarm(turn, "POSSIBLY URGENT", turn.state.maybe_urgent[1])


def _raise_alarm(turn: Turn, label: str, said: str) -> None:
    turn.state.alarm = f'{label}: "{said}"'
    turn.alert()
