"""Takes down whatever details an utterance holds, asked for or not."""

from dataclasses import replace

from ori.booking.business import Booking
from ori.booking.details import Details, Fit, Job
from ori.booking.wishes import Wish
from ori.dialogue import lines
from ori.dialogue.flows import mishearing, timing, verifying
from ori.dialogue.flows.agenda import address_on_file
from ori.dialogue.flows.turn import Turn
from ori.dialogue.meanings import Cue
from ori.dialogue.state import ABOUT_JOB, ABOUT_NAME, Goal, Phase, State
from ori.dialogue.trust import Understood
from ori.language.names.likeness import is_one_name
from ori.language.places.addresses import Address


def take_down(turn: Turn, heard: Understood) -> bool:
    """True if Ori now knows something that it did not, and that a read-back would show."""
    state = turn.state
    before, work = _known(state), state.work
    if _is_another_booking(state, heard):
        start_afresh(turn)
        if heard.next_job and not heard.job:
            heard.job, heard.next_job = heard.next_job.job, None
    if state.line.is_spoken:
        if address := heard.address:
            is_sure = verifying.confidence_in(address.street, heard) >= verifying.SURE
            heard.address = mishearing.as_known(address, state, is_sure=is_sure)
        mishearing.note_restated(state, heard)
    _job(turn, heard)
    _service(turn, heard)
    _name(turn, heard)
    if heard.instructions and heard.phone and heard.phone.number:
        heard.instructions[-1] += f" {heard.phone.number}"
        if heard.yes and state.phase is Phase.CALLER_ID:
            heard.phone = None  # "Yes, but ring my tenant when you're near" keeps their own.
    _contact(turn, heard)
    on_file = address_on_file(state) if heard.says(Cue.SAME_ADDRESS) else None
    if (heard.for_another or state.is_for_another) and _is_only_a_town(state, heard):
        heard.address = None  # "It's for my dad. I'm in Ottawa" does not place the job.
    if address := heard.address or on_file:
        turn.keep(address=address)
    for words in heard.instructions:
        _instruction(turn, words)
    if heard.next_job:
        _second_job(turn, heard.next_job.job, heard.next_job.address)
    if state.work != work:
        state.offered = ()
    _door(turn, heard)
    if heard.reply and (question := state.own_question):
        turn.keep(answers=(*state.details.answers, (question, heard.reply)))
    state.asked_for = heard.asked_for or state.asked_for
    for words in heard.leftover:
        turn.note(words)
    timing.take_down(turn, heard)
    if state.line.is_spoken:
        verifying.take_down(turn, heard)
    return _known(state) != before


def start_afresh(turn: Turn) -> None:
    """Put down the visit in hand, and keep who they are."""
    state, known = turn.state, turn.state.details
    state.visit, state.wish, state.offered = None, Wish(), ()
    state.details = Details(
        state.speaker, known.phone, extension=known.extension, email=known.email
    )
    state.settled -= {Phase.HOME_TOWN, Phase.SAME_ADDRESS, Phase.POSTAL_CODE, Phase.AT_THE_DOOR}
    state.is_for_another = False


def _is_only_a_town(state: State, heard: Understood) -> bool:
    return bool(heard.address and not heard.address.street and state.phase in ABOUT_JOB)


def _known(state: State) -> object:
    details = replace(state.details, access="", email="")
    return details, state.wish, state.offered, len(state.to_spell), state.next_job


def _second_job(turn: Turn, job: Job, address: Address) -> None:
    """One visit does both, unless they differ in door, skill or way of booking."""
    state, first = turn.state, turn.state.details.job
    if first is None or address:
        state.next_job = Details(address=address, job=job)
        return
    services = [*state.business.services_for(first), *state.business.services_for(job)]
    ways, skills = {x.booking for x in services}, {x.skill for x in services if x.skill}
    if len(ways) == 1 and len(skills) <= 1:
        both = f"{first.description}, and {job.description}"
        gist = f"{first.in_brief}, and {job.in_brief}"
        turn.keep(job=replace(first, description=both, gist=gist, also=(*first.also, job.service)))
        turn.say(lines.TIME_FOR_BOTH if ways == {Booking.BOOK} else "")
    elif state.visit:
        door = state.details.address
        start_afresh(turn)
        turn.keep(job=job, address=door)
    else:
        # What can be booked goes first, as a message ends the call.
        order = list(Booking)
        now, later = sorted([first, job], key=lambda x: order.index(state.business.booking_of(x)))
        turn.keep(job=now)
        state.next_job = Details(job=later)


def _door(turn: Turn, heard: Understood) -> None:
    state, given = turn.state, heard.for_another
    if given is None:
        return
    if state.phase is Phase.NAME and given.name and not state.details.name:
        if given.name == state.details.site_name:  # Asked twice, they want it in that name.
            state.settled.add(Phase.AT_THE_DOOR)
            turn.keep(name=given.name, site_name="")
            return
        turn.say(lines.AT_THE_DOOR, name=given.name)
    if given.name and not (state.details.site_name or given.number):
        state.settled.discard(Phase.AT_THE_DOOR)  # Their number is still to be asked for.
    state.is_for_another = True
    turn.keep(
        site_name=given.name or state.details.site_name,
        site_phone=given.number or state.details.site_phone,
    )


def _is_another_booking(state: State, heard: Understood) -> bool:
    """After a booking, more details amend it, unless they are of another job at another door."""
    if state.visit is None or state.goal not in (Goal.WRAP_UP, Goal.BOOK):
        return False
    elsewhere = heard.address and heard.address.street != state.details.address.street
    return heard.says(Cue.ANOTHER) or bool(elsewhere and (heard.job or heard.next_job))


def _name(turn: Turn, heard: Understood) -> None:
    if heard.name is None:
        return
    if spelled := heard.name.spelled:
        turn.say(lines.SPELLED, letters=turn.wording.letters(spelled))
    elif turn.state.phase in ABOUT_NAME:
        turn.say(lines.THANKS, conversational=True, name=heard.name.name.split()[0])
    turn.keep(name=heard.name.name)
    caller = turn.state.caller
    if turn.state.details.email == caller.email and not is_one_name(heard.name.name, caller.name):
        turn.keep(email="")


def _contact(turn: Turn, heard: Understood) -> None:
    state, phone = turn.state, heard.phone
    if phone and phone.number:
        turn.keep(phone=phone.number, extension=phone.extension)
        state.digits_so_far = ""
    elif heard.says(Cue.THIS_NUMBER) and state.caller.number and not phone:
        turn.keep(phone=state.caller.number, extension="")
    if heard.email:
        turn.keep(email=heard.email)
        if not state.business.books_calls:
            turn.say(lines.NO_EMAILS)
            turn.promise(f"Gave an email: {heard.email}.")


def _instruction(turn: Turn, words: str) -> None:
    state = turn.state
    if state.goal in (Goal.LISTEN, Goal.BOOK) and not state.visit:
        if words not in state.details.access:
            turn.keep(access=f"{state.details.access}, {words}".lstrip(", "))
    else:
        turn.promise(f'Said: "{words}"')
    turn.say(lines.ADDED if state.details.job and words in state.details.access else lines.NOTED)


def _job(turn: Turn, heard: Understood) -> None:
    job, known = heard.job, turn.state.details.job
    if job is None or (known and job.description.casefold() in known.description.casefold()):
        return
    # A job with no trade is only a request, such as "send someone", and adds nothing to another.
    if known and not job.trade and (known.trade or len(known.description) > len(job.description)):
        turn.note(job.description)
    elif known is None or not known.trade or heard.replaces_job or known.fit is Fit.OTHER_TRADE:
        turn.keep(job=job)
        turn.note(f"Said at first: {known.description}" if known else "")
    else:
        surer = max(job, known, key=lambda each: (each.fit is not Fit.VAGUE, each.fit))
        description = f"{known.description}, {job.description}"
        gist = f"{known.in_brief}, {job.in_brief}" if known.is_ours else job.in_brief
        turn.keep(job=replace(surer, description=description, gist=gist, also=known.also))


def _service(turn: Turn, heard: Understood) -> None:
    if heard.service is None or not (job := turn.state.details.job):
        return
    is_declined = turn.state.business.service(heard.service).booking is Booking.DECLINE
    fit = Fit.OTHER_TRADE if is_declined else Fit.OURS if heard.service else Fit.UNKNOWN
    turn.keep(job=replace(job, service=heard.service, fit=fit, rival=""))
