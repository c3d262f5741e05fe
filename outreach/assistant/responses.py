"""What the assistant does once a rule has been found to apply."""

from dataclasses import replace

from ori.booking.timing import without
from ori.language.addresses import Address
from ori.language.intents import Intent
from ori.language.jobs import Fit, Job
from outreach.assistant import lines
from outreach.assistant.agenda import agree, offer_a_person, proceed
from outreach.assistant.events import Book, Cancel, Move
from outreach.assistant.heard import CHANGES, Heard
from outreach.assistant.noting import note_time
from outreach.assistant.state import Asking, Booking, Goal
from outreach.assistant.turn import Turn

MOST_MISSES = 3


def commit(heard: Heard) -> None:
    turn, state = heard.turn, heard.turn.state
    if state.booking is None:
        turn.request = Book(state.details)
    elif state.goal is Goal.MOVE and state.details.starts_at:
        turn.request = Move(state.booking.id, state.details.starts_at)
    else:
        turn.request = Cancel(state.booking.id)


def resume(heard: Heard) -> None:
    heard.turn.say(lines.BACK)
    _ask_again(heard.turn)


def _ask_again(turn: Turn) -> None:
    if turn.state.goal is Goal.CHAT:
        turn.ask(Asking.NOTHING)
    else:
        proceed(turn)


def give_up(heard: Heard) -> None:
    turn = heard.turn
    turn.say(lines.KEPT if turn.facts.bookings else lines.DROPPED)
    turn.drop_goal()


def find_booking(heard: Heard) -> None:
    turn = heard.turn
    turn.drop_goal()
    if not turn.facts.bookings:
        turn.say(lines.NO_BOOKING)
        offer_a_person(turn, heard.reading.text)
    elif heard.wants(*CHANGES):
        start_change(heard, Goal.MOVE if heard.wants(Intent.MOVE) else Goal.CANCEL)
    else:
        turn.say(lines.YOUR_BOOKINGS, bookings=turn.bookings("and"))


def start_change(heard: Heard, goal: Goal) -> None:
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


def pick_booking(heard: Heard) -> None:
    _take_up(heard.turn, heard.bookings_meant[0])
    proceed(heard.turn)


def offer_move(heard: Heard) -> None:
    turn = heard.turn
    turn.forget_times()
    note_time(turn, heard.reading)
    turn.say(lines.YOUR_BOOKINGS, bookings=turn.bookings("and"))
    turn.ask(Asking.TO_MOVE)


def start_booking(heard: Heard) -> None:
    turn = heard.turn
    turn.drop_goal()
    turn.state.goal = Goal.BOOK
    turn.state.asked.add(Asking.TO_BOOK)
    turn.note(f"Asked to book a {turn.facts.noun}.")
    note_time(turn, heard.reading)
    proceed(turn)


def do_not_know(heard: Heard) -> None:
    turn = heard.turn
    if heard.goal_is(Goal.CHAT):
        offer_a_person(turn, " ".join(heard.unknown))
    else:
        turn.say(lines.ASK_FOR_A_PERSON)
        proceed(turn)


def fetch(heard: Heard) -> None:
    state = heard.turn.state
    state.asking = Asking.NOTHING
    heard.turn.fetch_a_person(f'They would like an answer to: "{state.to_confirm[:150]}"')


def carry_on(heard: Heard) -> None:
    turn, reading = heard.turn, heard.reading
    if reading.name or reading.email:
        turn.say(lines.THANKS, name=turn.to_them())
    elif heard.goal_is(Goal.CHAT) and not heard.answered:
        is_ours = reading.job and reading.job.fit >= Fit.LIKELY
        if is_ours or not reading.job:
            turn.say(lines.CAN_HELP if is_ours else lines.THANKS, name="")
    proceed(turn)


def reopen(heard: Heard) -> None:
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


def accept_offer(heard: Heard) -> None:
    agree(heard.turn)
    proceed(heard.turn)


def take_job_as_said(heard: Heard) -> None:
    heard.turn.keep(job=Job(heard.reading.text[:200], Fit.LIKELY))
    proceed(heard.turn)


def let_it_go(heard: Heard) -> None:
    turn = heard.turn
    turn.say(lines.KEPT if heard.is_asked(Asking.TO_MOVE) else lines.ALL_RIGHT)
    if heard.goal_is(Goal.CHAT):
        turn.drop_goal()
        turn.say(lines.ANY_TIME)
    else:
        proceed(turn)


def small_talk(heard: Heard) -> None:
    """An "ok" needs no answer, and answering it would only draw another."""
    turn, reading = heard.turn, heard.reading
    if reading.greets and turn.state.spoke_at:
        turn.say(lines.HELLO_AGAIN, name=turn.to_them())
    if reading.greets or not turn.state.spoke_at:
        turn.ask(Asking.NOTHING)
    elif reading.thanks:
        turn.say(lines.WELCOME)


def miss(heard: Heard) -> None:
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
