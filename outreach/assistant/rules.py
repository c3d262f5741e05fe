"""How the assistant responds to a burst of texts: the first rule that applies, by name."""

from collections.abc import Callable

from ori.language.intents import Intent
from outreach.assistant import responses
from outreach.assistant.agenda import proceed, read_back
from outreach.assistant.heard import CHANGES, Heard
from outreach.assistant.state import Asking, Goal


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


def _gives_up(heard: Heard) -> bool:
    if heard.goal_is(Goal.CANCEL):
        return heard.wants(Intent.GIVE_UP) or (heard.no and not heard.wants(*CHANGES))
    about_another = heard.turn.facts.bookings and "my" in heard.reading.text.lower().split()
    drops_it = heard.goal_is(Goal.BOOK) and heard.wants(Intent.CANCEL) and not about_another
    return not heard.goal_is(Goal.CHAT) and (heard.wants(Intent.GIVE_UP) or drops_it)


def _is_about_a_booking(heard: Heard) -> bool:
    """Mid-booking, "change the call to three" is about the booking in hand."""
    if heard.wants(Intent.CANCEL):
        return not heard.goal_is(Goal.CANCEL)
    return heard.wants(Intent.MOVE, Intent.CHECK_VISIT) and heard.goal_is(Goal.CHAT, Goal.CANCEL)


def _has_one_already(heard: Heard) -> bool:
    """Asking for a call, or naming another time, when they have one."""
    reading = heard.reading
    other_time = (reading.when.date or reading.when.time) and not heard.bookings_meant
    return (
        heard.goal_is(Goal.CHAT)
        and bool(heard.turn.facts.bookings and (reading.to_book or other_time))
        and not reading.another
    )


def _asks_to_book(heard: Heard) -> bool:
    when = heard.reading.when
    accepts = heard.is_asked(Asking.TO_BOOK) and (
        heard.yes or ((when.date or when.time) and not heard.reading.declines)
    )
    return heard.goal_is(Goal.CHAT) and bool(heard.reading.to_book or accepts)


_OPTIONAL = (Asking.EMAIL, Asking.TO_BOOK, Asking.TO_MOVE, Asking.TO_FETCH)

# Rules that mean Ori got nowhere. Too many in a row fetch a person.
MISSES = {"not_understood"}

RULES: tuple[tuple[str, Callable[[Heard], object], Callable[[Heard], None]], ...] = (
    ("confirmed", _is_clear_yes, responses.commit),
    ("resumed", lambda heard: heard.reading.resumes and not heard.reading.text, responses.resume),
    (
        "wants_message",
        lambda heard: heard.wants(Intent.MESSAGE) and not heard.reading.when,
        lambda heard: heard.turn.fetch_a_person("They asked to be contacted."),
    ),
    ("gave_up", _gives_up, responses.give_up),
    ("about_a_booking", _is_about_a_booking, responses.find_booking),
    (
        "booking_picked",
        lambda heard: heard.is_asked(Asking.WHICH) and len(heard.bookings_meant) == 1,
        responses.pick_booking,
    ),
    (
        "move_accepted",
        lambda heard: heard.is_asked(Asking.TO_MOVE) and heard.yes and heard.turn.facts.bookings,
        lambda heard: responses.start_change(heard, Goal.MOVE),
    ),
    ("already_booked", _has_one_already, responses.offer_move),
    ("asked_to_book", _asks_to_book, responses.start_booking),
    ("does_not_know", lambda heard: heard.unknown, responses.do_not_know),
    (
        "person_accepted",
        lambda heard: heard.is_asked(Asking.TO_FETCH) and heard.yes and not heard.answered,
        responses.fetch,
    ),
    ("details_given", lambda heard: heard.learned, responses.carry_on),
    ("answered", lambda heard: heard.answered, lambda heard: proceed(heard.turn)),
    ("part_disputed", lambda heard: heard.reading.disputed, responses.reopen),
    (
        "time_agreed",
        lambda heard: heard.is_asked(Asking.TIME) and heard.yes,
        responses.accept_offer,
    ),
    ("time_declined", lambda heard: heard.is_asked(Asking.TIME) and heard.no, responses.reopen),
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
        responses.let_it_go,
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
        responses.small_talk,
    ),
    (
        "job_as_said",
        lambda heard: heard.is_asked(Asking.JOB) and not (heard.reading.small_talk or heard.no),
        responses.take_job_as_said,
    ),
    (
        "asked_again",
        lambda heard: (
            not heard.goal_is(Goal.CHAT)
            and (heard.reading.greets or heard.reading.to_book or heard.is_asked(Asking.EMAIL))
        ),
        lambda heard: proceed(heard.turn),
    ),
    ("not_understood", lambda heard: True, responses.miss),
)
