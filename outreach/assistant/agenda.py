"""What to ask next. Each goal is a list of steps, and the first that is not yet done runs."""

from collections.abc import Callable
from datetime import datetime

from ori.booking.written import write_offer, write_read_back, write_slot
from ori.language.addresses import Address, match_town
from ori.language.jobs import Fit
from ori.language.when import When
from outreach.assistant import lines
from outreach.assistant.events import FindSlots
from outreach.assistant.state import Asking, Goal
from outreach.assistant.turn import Turn

Step = tuple[Callable[[Turn], object], Callable[[Turn], None]]

ACTIONS = {Goal.BOOK: "book that", Goal.MOVE: "move it", Goal.CANCEL: "call it off"}


def proceed(turn: Turn) -> None:
    goal = turn.state.goal
    steps = _CALL if goal is Goal.BOOK and turn.facts.books_calls else AGENDAS[goal]
    next(act for is_due, act in steps if is_due(turn))(turn)


def read_back(turn: Turn) -> str:
    """What a yes would commit to, or "" while something is missing."""
    state, noun = turn.state, turn.facts.noun
    old = write_slot(state.booking.starts_at) if state.booking else ""
    if state.goal is Goal.CANCEL:
        return old and lines.CANCEL_READ_BACK.format(noun=noun, old=old)
    if state.details.starts_at is None:
        return ""
    if state.goal is Goal.MOVE:
        new = write_slot(state.details.starts_at)
        return old and lines.MOVE_READ_BACK.format(noun=noun, old=old, new=new)
    return write_read_back(state.details)


def choose(turn: Turn, slot: datetime) -> None:
    state = turn.state
    state.wish, state.offered = state.wish.told(When(date=slot.date(), time=slot.time())), ()
    turn.keep(starts_at=slot)


def agree(turn: Turn) -> None:
    """They are happy with what was offered. With several, propose the first alone."""
    if len(turn.state.offered) == 1:
        choose(turn, turn.state.offered[0])
    else:
        turn.state.offered = turn.state.offered[:1]


def put_offer(turn: Turn) -> None:
    offered = turn.state.offered
    choice = lines.ONE_SLOT if len(offered) == 1 else lines.SEVERAL_SLOTS
    turn.ask(Asking.TIME, offer=write_offer(offered), choice=choice)


def offer_a_person(turn: Turn, about: str) -> None:
    turn.state.to_confirm = about
    turn.ask(Asking.TO_FETCH)


def _asks(asking: Asking) -> Callable[[Turn], None]:
    return lambda turn: turn.ask(asking)


def _find_time(turn: Turn) -> None:
    state = turn.state
    if state.offered:
        put_offer(turn)
    else:
        turn.request = FindSlots(state.booking.id if state.booking else None)


def _confirm(turn: Turn) -> None:
    turn.state.read_back = read_back(turn)
    turn.ask(Asking.READ_BACK, read_back=turn.state.read_back, action=ACTIONS[turn.state.goal])


def _is_far(turn: Turn) -> bool:
    town, towns = turn.state.details.address.town, turn.facts.business.towns
    return bool(town and towns and not match_town(town, towns))


def _decline_town(turn: Turn) -> None:
    town = turn.state.details.address.town
    turn.say(lines.OUT_OF_AREA, town=town, area=turn.facts.business.say_area())
    turn.drop_goal()
    turn.keep(address=Address())
    offer_a_person(turn, f"Do you go to {town}?")


def _decline_job(turn: Turn) -> None:
    job = turn.state.details.job
    turn.say(lines.OUT_OF_SCOPE, services=turn.facts.business.say_services())
    turn.drop_goal()
    turn.keep(job=None)
    offer_a_person(turn, job.description if job else "")


def _rest(turn: Turn) -> None:
    turn.state.asking = Asking.NOTHING
    if not turn.state.notes:
        turn.ask(Asking.NOTHING)


def _could_ask(turn: Turn, asking: Asking) -> bool:
    """A lead's details are asked for once, and only after they have said what they want."""
    return bool(turn.state.notes) and asking not in turn.state.asked


_OTHER_TRADE: Step = (
    lambda turn: (job := turn.state.details.job) and job.fit is Fit.OTHER_TRADE,
    _decline_job,
)
_NAME: Step = (lambda turn: not turn.state.details.name, _asks(Asking.NAME))
_PHONE: Step = (lambda turn: not turn.state.details.phone, _asks(Asking.PHONE))
_TIME: Step = (lambda turn: not turn.state.details.starts_at, _find_time)
_WHICH: Step = (
    lambda turn: turn.state.booking is None,
    lambda turn: turn.ask(Asking.WHICH, bookings=turn.bookings("or")),
)
_CONFIRM: Step = (lambda turn: True, _confirm)
_CALL: tuple[Step, ...] = (
    _TIME,
    _NAME,
    (lambda turn: not (turn.state.email or Asking.EMAIL in turn.state.asked), _asks(Asking.EMAIL)),
    _PHONE,
    _CONFIRM,
)

AGENDAS: dict[Goal, tuple[Step, ...]] = {
    Goal.CHAT: (
        _OTHER_TRADE,
        (
            lambda turn: not turn.state.details.name and _could_ask(turn, Asking.NAME),
            _asks(Asking.NAME),
        ),
        (
            lambda turn: (
                turn.facts.books_calls
                and turn.state.details.name
                and not turn.state.email
                and _could_ask(turn, Asking.EMAIL)
            ),
            _asks(Asking.EMAIL),
        ),
        (
            lambda turn: not turn.facts.bookings and _could_ask(turn, Asking.TO_BOOK),
            _asks(Asking.TO_BOOK),
        ),
        (lambda turn: True, _rest),
    ),
    Goal.BOOK: (
        _OTHER_TRADE,
        (_is_far, _decline_town),
        (lambda turn: not turn.state.details.job, _asks(Asking.JOB)),
        _NAME,
        (
            lambda turn: not ((address := turn.state.details.address).street and address.number),
            _asks(Asking.ADDRESS),
        ),
        (
            lambda turn: turn.facts.business.towns and not turn.state.details.address.town,
            _asks(Asking.TOWN),
        ),
        _PHONE,
        _TIME,
        _CONFIRM,
    ),
    Goal.MOVE: (_WHICH, _TIME, _CONFIRM),
    Goal.CANCEL: (_WHICH, _CONFIRM),
}
