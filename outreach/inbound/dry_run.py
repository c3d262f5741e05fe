"""The diary as a test meets it: the real open times, and bookings that are only shown.

A test's booking is a `Visit` in its dialogue's state and never a row, so no query, reminder,
feed or calendar can come upon it. Its id is below zero.
"""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import assert_never

from ori.booking.business import Work
from ori.dialogue import effects, events
from ori.dialogue.state import State, Visit
from ori.dialogue.summaries import details_of
from outreach.notices.bookings import texts_about
from outreach.notices.roles import notify
from tenants.models import Appointment, ChosenTime, Technician, Tenant
from tenants.scheduling import chosen_times, holds
from tenants.scheduling.availability import availability, least_busy_first, rules_of, work_of
from tenants.scheduling.calendars.entries import CalendarUnavailable
from tenants.scheduling.conversations import DiaryRequest, as_visit, particulars_of
from tenants.scheduling.slots import Span, offered
from tenants.scheduling.unverified import in_order


def is_made_up(visit: Visit) -> bool:
    return visit.id < 0


def still_to_come(visits: Iterable[Visit], tenant: Tenant, now: datetime) -> tuple[Visit, ...]:
    """Stored times come back with a bare offset, and are written with their zone's name."""
    return tuple(
        replace(
            each,
            starts_at=each.starts_at.astimezone(tenant.zone),
            arrive_by=each.arrive_by and each.arrive_by.astimezone(tenant.zone),
        )
        for each in visits
        if each.starts_at > now
    )


def rehearse(
    request: DiaryRequest, state: State, tenant: Tenant, *, key: str, now: datetime
) -> events.Event:
    """Answer as `consult_diary` would. All that it saves is the texts, which are never sent."""
    try:
        match request:
            case effects.FindSlots(work=work):
                work = work or _work_of(state.visit, state, tenant)
                jobs = offered(rules_of(tenant, work.minutes), now)
                free = _free(jobs, work, state, tenant, now)
                starts = sorted({job.start for each in free.values() for job in each})
                return events.SlotsFound(tuple(each.astimezone(tenant.zone) for each in starts))
            case effects.Book():
                return _book(request, state, tenant, key, now)
            case effects.Cancel():
                _show_texts(_as_it_stands(state, tenant), holds.CANCELLED, state, key)
                return events.Cancelled()
            case _:
                assert_never(request)
    except CalendarUnavailable:
        return events.CalendarFailed()


def _book(
    request: effects.Book, state: State, tenant: Tenant, key: str, now: datetime
) -> events.Booked | events.SlotLost:
    before, start = request.visit, request.details.starts_at
    assert start
    work = request.work or _work_of(before, state, tenant)
    free = _free([_job(start, work)], work, state, tenant, now)
    if not free:
        return events.SlotLost()
    draft = Appointment(
        pk=before.id if before else min([0, *(each.id for each in state.visits)]) - 1,
        tenant=tenant,
        technician=least_busy_first(tenant, list(free), start)[0],
        starts_at=start,
        ends_at=_job(start, work).end,
        arrive_by=state.business.arrive_by(start),
        service=work.service,
        urgent=request.is_urgent,
        unverified=in_order(request.unverified),
        fee=request.details.fee,
        **particulars_of(request.details),
    )
    change = holds.AMENDED if before and before.starts_at == start else holds.MOVED
    _show_texts(draft, change if before else holds.BOOKED, state, key)
    return events.Booked(as_visit(draft, tenant))


def _free(
    jobs: list[Span], work: Work, state: State, tenant: Tenant, now: datetime
) -> dict[Technician, list[Span]]:
    """The test's other bookings take up a technician, as a time that someone has chosen does."""
    chosen = chosen_times.of_others(tenant, "", now)
    for visit in state.visits:
        if is_made_up(visit) and visit != state.visit:
            its_work = _work_of(visit, state, tenant)
            start, end = _job(visit.starts_at, its_work)
            chosen.append(ChosenTime(starts_at=start, ends_at=end, skills=list(its_work.skills)))
    on_duty = list(tenant.technician_set.filter(takes_bookings=True))
    found = availability(tenant, jobs, on_duty, ignoring=_real(state.visit), chosen=chosen)
    free = {who: each for who, each in found.jobs.items() if each and who.has(work.skills)}
    if found.failure and not free:
        raise found.failure
    return free


def _job(start: datetime, work: Work) -> Span:
    start = start.astimezone(UTC)
    return Span(start, start + timedelta(minutes=work.minutes))


def _real(visit: Visit | None) -> list[Appointment]:
    return list(Appointment.objects.filter(pk=visit.id)) if visit else []


def _work_of(visit: Visit | None, state: State, tenant: Tenant) -> Work:
    if visit and is_made_up(visit):
        return state.business.work_for(details_of(visit, state.business.towns).job)
    return work_of(tenant, *_real(visit))


def _as_it_stands(state: State, tenant: Tenant) -> Appointment:
    visit = state.visit
    assert visit
    kept = (*holds.DETAILS, "starts_at", "arrive_by", "service", "site_name", "site_phone")
    return Appointment(
        tenant=tenant,
        technician=next((each.technician for each in _real(visit)), Technician(name="as booked")),
        ends_at=_job(visit.starts_at, _work_of(visit, state, tenant)).end,
        **{field: getattr(visit, field) for field in kept},
    )


def _show_texts(draft: Appointment, kind: str, state: State, key: str) -> None:
    # No appointment has this id, so the link in the customer's text opens nothing.
    draft = copy(draft)
    draft.pk, draft.caller_number = 0, state.caller.number
    was = state.visit.starts_at if state.visit else draft.starts_at
    for role, body in texts_about(draft, kind, draft.starts_at, was).items():
        notify(
            draft.tenant,
            role,
            key=f"{key}:{kind}",
            body=body,
            caller_number=draft.caller_number,
            is_test=True,
        )
