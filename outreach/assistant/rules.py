"""How the assistant responds to a burst of texts: the first rule that applies, by name."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ori.booking.timing import without
from ori.language.addresses import Address
from ori.language.consent import Consent
from ori.language.intents import Intent
from ori.language.jobs import Fit, Job
from outreach.assistant import lines
from outreach.assistant.agenda import agree, offer_a_person, proceed, read_back
from outreach.assistant.events import Book, Cancel, Move
from outreach.assistant.noting import note_time
from outreach.assistant.reading import Reading
from outreach.assistant.state import Asking, Booking, Goal
from outreach.assistant.turn import Turn

MOST_MISSES = 3


@dataclass(frozen=True)
class Heard:
    """A burst, once its details have been taken down and its questions answered."""

    turn: Turn
    reading: Reading
    learned: bool
    answered: bool
    unknown: list[str]

    def wants(self, *intents: Intent) -> bool:
        return not self.reading.intents.isdisjoint(intents)

    def is_asked(self, *asking: Asking) -> bool:
        return self.turn.state.asking in asking

    def goal_is(self, *goals: Goal) -> bool:
        return self.turn.state.goal in goals

    @property
    def yes(self) -> bool:
        return self.reading.consent is Consent.YES

    @property
    def no(self) -> bool:
        return not self.yes and (self.reading.declines or self.reading.consent is Consent.NO)


def _is_clear_yes(heard: Heard) -> bool:
    """To the very read-back that they saw, with nothing changed, asked or taken back."""
    turn, reading = heard.turn, heard.reading
    return (
        heard.is_asked(Asking.READ_BACK)
        and heard.yes
        and turn.facts.saw_last_reply
        and turn.state.read_back == read_back(turn) != ""
        and not (reading.when.unclear or reading.resumes or reading.questions)
        and not heard.wants(Intent.WAIT, Intent.GIVE_UP)
        and not (heard.wants(Intent.CANCEL) and not heard.goal_is(Goal.CANCEL))
    )


def _commit(heard: Heard) -> None:
    turn, state = heard.turn, heard.turn.state
    if state.booking is None:
        turn.request = Book(state.details)
    elif state.goal is Goal.MOVE and state.details.starts_at:
        turn.request = Move(state.booking.id, state.details.starts_at)
    else:
        turn.request = Cancel(state.booking.id)


def _resume(heard: Heard) -> None:
    heard.turn.say(lines.BACK)
    _ask_again(heard.turn)


def _ask_again(turn: Turn) -> None:
    if turn.state.goal is Goal.CHAT:
        turn.ask(Asking.NOTHING)
    else:
        proceed(turn)


def _gives_up(heard: Heard) -> bool:
    if heard.goal_is(Goal.CANCEL):
        return heard.wants(Intent.GIVE_UP) or (heard.no and not heard.wants(*_CHANGES))
    about_another = heard.turn.facts.bookings and "my" in heard.reading.text.lower().split()
    drops_it = heard.goal_is(Goal.BOOK) and heard.wants(Intent.CANCEL) and not about_another
    return not heard.goal_is(Goal.CHAT) and (heard.wants(Intent.GIVE_UP) or drops_it)


def _give_up(heard: Heard) -> None:
    turn = heard.turn
    turn.say(lines.KEPT if turn.facts.bookings else lines.DROPPED)
    turn.drop_goal()


def _is_about_a_booking(heard: Heard) -> bool:
    """Mid-booking, "change the call to three" is about the booking in hand."""
    if heard.wants(Intent.CANCEL):
        return not heard.goal_is(Goal.CANCEL)
    return heard.wants(Intent.MOVE, Intent.CHECK_VISIT) and heard.goal_is(Goal.CHAT, Goal.CANCEL)


def _find_booking(heard: Heard) -> None:
    turn = heard.turn
    turn.drop_goal()
    if not turn.facts.bookings:
        turn.say(lines.NO_BOOKING)
        offer_a_person(turn, heard.reading.text)
    elif heard.wants(*_CHANGES):
        _start_change(heard, Goal.MOVE if heard.wants(Intent.MOVE) else Goal.CANCEL)
    else:
        turn.say(lines.YOUR_BOOKINGS, bookings=turn.bookings("and"))


def _start_change(heard: Heard, goal: Goal) -> None:
    turn = heard.turn
    turn.state.goal = goal
    if goal is Goal.MOVE:
        note_time(turn, heard.reading)
    if len(turn.facts.bookings) == 1:
        _take_up(turn, turn.facts.bookings[0])
    proceed(turn)


def _take_up(turn: Turn, booking: Booking) -> None:
    state = turn.state
    state.booking = booking
    state.wish = replace(state.wish, not_slots=frozenset([booking.starts_at]))


def _meant(heard: Heard) -> list[Booking]:
    when, picked = heard.reading.when, heard.reading.picked
    return [
        booking
        for booking in heard.turn.facts.bookings
        if picked in (None, booking.starts_at)
        and (when.date in (None, booking.starts_at.date()))
        and when.time in (None, booking.starts_at.time())
    ]


def _pick_booking(heard: Heard) -> None:
    _take_up(heard.turn, _meant(heard)[0])
    proceed(heard.turn)


def _has_one_already(heard: Heard) -> bool:
    """Asking for a call, or naming another time, when they have one."""
    reading = heard.reading
    other_time = (reading.when.date or reading.when.time) and not _meant(heard)
    return (
        heard.goal_is(Goal.CHAT)
        and bool(heard.turn.facts.bookings and (reading.to_book or other_time))
        and not reading.another
    )


def _offer_move(heard: Heard) -> None:
    turn = heard.turn
    turn.forget_times()
    note_time(turn, heard.reading)
    turn.say(lines.YOUR_BOOKINGS, bookings=turn.bookings("and"))
    turn.ask(Asking.TO_MOVE)


def _asks_to_book(heard: Heard) -> bool:
    when = heard.reading.when
    accepts = heard.is_asked(Asking.TO_BOOK) and (
        heard.yes or ((when.date or when.time) and not heard.reading.declines)
    )
    return heard.goal_is(Goal.CHAT) and bool(heard.reading.to_book or accepts)


def _start_booking(heard: Heard) -> None:
    turn = heard.turn
    turn.drop_goal()
    turn.state.goal = Goal.BOOK
    turn.state.asked.add(Asking.TO_BOOK)
    turn.note(f"Asked to book a {turn.facts.noun}.")
    note_time(turn, heard.reading)
    proceed(turn)


def _do_not_know(heard: Heard) -> None:
    turn = heard.turn
    if heard.goal_is(Goal.CHAT):
        offer_a_person(turn, " ".join(heard.unknown))
    else:
        turn.say(lines.ASK_FOR_A_PERSON)
        proceed(turn)


def _fetch(heard: Heard) -> None:
    state = heard.turn.state
    state.asking = Asking.NOTHING
    heard.turn.fetch_a_person(f'They would like an answer to: "{state.to_confirm[:150]}"')


def _carry_on(heard: Heard) -> None:
    turn, reading = heard.turn, heard.reading
    if reading.name or reading.email:
        turn.say(lines.THANKS, name=turn.to_them())
    elif heard.goal_is(Goal.CHAT) and not heard.answered:
        is_ours = reading.job and reading.job.fit >= Fit.LIKELY
        if is_ours or not reading.job:
            turn.say(lines.CAN_HELP if is_ours else lines.THANKS, name="")
    proceed(turn)


def _reopen(heard: Heard) -> None:
    """They said which part is wrong, or turned down the times, but not what they want."""
    turn, state = heard.turn, heard.turn.state
    match heard.reading.disputed:
        case Asking.NAME:
            turn.ask(Asking.NAME)
            return
        case Asking.ADDRESS:
            turn.keep(address=Address(town=state.details.address.town))
        case _:
            chosen = state.details.starts_at
            state.wish, state.offered = (
                without(state.wish, [chosen] if chosen else state.offered),
                (),
            )
            turn.keep(starts_at=None)
    proceed(turn)


def _agree(heard: Heard) -> None:
    agree(heard.turn)
    proceed(heard.turn)


def _take_job_as_said(heard: Heard) -> None:
    heard.turn.keep(job=Job(heard.reading.text[:200], Fit.LIKELY))
    proceed(heard.turn)


def _let_it_go(heard: Heard) -> None:
    turn = heard.turn
    turn.say(lines.KEPT if heard.is_asked(Asking.TO_MOVE) else lines.ALL_RIGHT)
    if heard.goal_is(Goal.CHAT):
        turn.drop_goal()
        turn.say(lines.ANY_TIME)
    else:
        proceed(turn)


def _small_talk(heard: Heard) -> None:
    """An "ok" needs no answer, and answering it would only draw another."""
    turn, reading = heard.turn, heard.reading
    if reading.greets and turn.state.spoke_at:
        turn.say(lines.HELLO_AGAIN, name=turn.to_them())
    if reading.greets or not turn.state.spoke_at:
        turn.ask(Asking.NOTHING)
    elif reading.thanks:
        turn.say(lines.WELCOME)


def _miss(heard: Heard) -> None:
    turn, state = heard.turn, heard.turn.state
    if state.misses >= MOST_MISSES:
        turn.say(lines.STUCK)
        turn.fetch_a_person("Ori could not understand them.")
    elif state.goal is Goal.CHAT:
        turn.note(f'Wrote: "{heard.reading.text[:120]}"')
        turn.say(lines.NOT_SURE)
        offer_a_person(turn, heard.reading.text)
    else:
        turn.say(lines.NOT_UNDERSTOOD)
        proceed(turn)


_CHANGES = (Intent.MOVE, Intent.CANCEL)
_OPTIONAL = (Asking.EMAIL, Asking.TO_BOOK, Asking.TO_MOVE, Asking.TO_FETCH)

# Rules that mean Ori got nowhere. Too many in a row fetch a person.
MISSES = {"not_understood"}

RULES: tuple[tuple[str, Callable[[Heard], object], Callable[[Heard], None]], ...] = (
    ("confirmed", _is_clear_yes, _commit),
    ("resumed", lambda heard: heard.reading.resumes and not heard.reading.text, _resume),
    (
        "wants_message",
        lambda heard: heard.wants(Intent.MESSAGE) and not heard.reading.when,
        lambda heard: heard.turn.fetch_a_person("They asked to be contacted."),
    ),
    ("gave_up", _gives_up, _give_up),
    ("about_a_booking", _is_about_a_booking, _find_booking),
    (
        "booking_picked",
        lambda heard: heard.is_asked(Asking.WHICH) and len(_meant(heard)) == 1,
        _pick_booking,
    ),
    (
        "move_accepted",
        lambda heard: heard.is_asked(Asking.TO_MOVE) and heard.yes and heard.turn.facts.bookings,
        lambda heard: _start_change(heard, Goal.MOVE),
    ),
    ("already_booked", _has_one_already, _offer_move),
    ("asked_to_book", _asks_to_book, _start_booking),
    ("does_not_know", lambda heard: heard.unknown, _do_not_know),
    (
        "person_accepted",
        lambda heard: heard.is_asked(Asking.TO_FETCH) and heard.yes and not heard.answered,
        _fetch,
    ),
    ("details_given", lambda heard: heard.learned, _carry_on),
    ("answered", lambda heard: heard.answered, lambda heard: proceed(heard.turn)),
    ("part_disputed", lambda heard: heard.reading.disputed, _reopen),
    ("time_agreed", lambda heard: heard.is_asked(Asking.TIME) and heard.yes, _agree),
    ("time_declined", lambda heard: heard.is_asked(Asking.TIME) and heard.no, _reopen),
    (
        "read_back_declined",
        lambda heard: heard.is_asked(Asking.READ_BACK) and heard.no,
        lambda heard: heard.turn.ask(Asking.CORRECTION),
    ),
    (
        "read_back_again",
        lambda heard: heard.is_asked(Asking.READ_BACK, Asking.CORRECTION) and heard.yes,
        lambda heard: proceed(heard.turn),
    ),
    (
        "declined",
        lambda heard: heard.no and (heard.is_asked(*_OPTIONAL) or heard.goal_is(Goal.CHAT)),
        _let_it_go,
    ),
    (
        "small_talk",
        lambda heard: (
            heard.goal_is(Goal.CHAT)
            and (
                heard.reading.small_talk
                or heard.yes
                or heard.wants(Intent.GOODBYE, Intent.GIVE_UP, Intent.WAIT)
            )
        ),
        _small_talk,
    ),
    (
        "job_as_said",
        lambda heard: heard.is_asked(Asking.JOB) and not (heard.reading.small_talk or heard.no),
        _take_job_as_said,
    ),
    (
        "asked_again",
        lambda heard: (
            not heard.goal_is(Goal.CHAT)
            and (heard.reading.greets or heard.reading.to_book or heard.is_asked(Asking.EMAIL))
        ),
        lambda heard: proceed(heard.turn),
    ),
    ("not_understood", lambda heard: True, _miss),
)
