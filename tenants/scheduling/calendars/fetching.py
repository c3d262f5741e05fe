"""Errands to outside calendars: in parallel, to a deadline, and with one way of failing."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

import requests
from django.db import transaction

from ori.files import confinement
from ori.net.outbound import ForbiddenAddress
from tenants.events import outbox
from tenants.models import Calendar
from tenants.scheduling.calendars.caldav import CalDav
from tenants.scheduling.calendars.entries import CalendarUnavailable
from tenants.scheduling.calendars.google import Google
from tenants.scheduling.calendars.ics import IcsLink
from tenants.scheduling.calendars.occurrences import busy_occurrences
from tenants.scheduling.calendars.remote import TOO_SLOW, Remote

log = logging.getLogger(__name__)

T = TypeVar("T")

DEADLINE_S = 4.0  # A caller is waiting.
FAILED = "calendar.failed"
REMOTES: dict[str, type[Remote]] = {
    Calendar.Kind.GOOGLE: Google,
    Calendar.Kind.CALDAV: CalDav,
    Calendar.Kind.ICS: IcsLink,
}


def ask_each(
    calendars: Sequence[Calendar],
    errand: Callable[[Remote], T],
    *,
    noted: bool = True,
    deadline_s: float | None = None,
) -> list[T | CalendarUnavailable]:
    """Each calendar's answer or failure, noted on the calendar if it is a saved one."""
    if not calendars:
        return []
    if any(each.kind != Calendar.Kind.GOOGLE for each in calendars):
        confinement.prepare(busy_occurrences)  # Our own start is not the calendar being slow.
    deadline_s = deadline_s or DEADLINE_S
    # Socket timeouts bound neither DNS nor a trickling answer. Waiting on a thread does.
    pool = ThreadPoolExecutor(len(calendars), thread_name_prefix="calendar")
    futures = [pool.submit(errand, REMOTES[each.kind](each, deadline_s)) for each in calendars]
    pool.shutdown(wait=False)
    wait(futures, timeout=deadline_s)
    outcomes = [_outcome(future) for future in futures]
    if noted:
        for calendar, outcome in zip(calendars, outcomes, strict=True):
            note(calendar, str(outcome) if isinstance(outcome, CalendarUnavailable) else "")
    return outcomes


def ask(calendar: Calendar, errand: Callable[[Remote], T], *, noted: bool = True) -> T:
    [outcome] = ask_each([calendar], errand, noted=noted)
    if isinstance(outcome, CalendarUnavailable):
        raise outcome
    return outcome


def _outcome(future: Future[T]) -> T | CalendarUnavailable:
    # The HTTP client's own messages are left out: they quote the URL, which may be the secret.
    try:
        return future.result(timeout=0)
    except (CalendarUnavailable, ForbiddenAddress) as error:
        return CalendarUnavailable(str(error))
    except (TimeoutError, requests.Timeout):
        return CalendarUnavailable(TOO_SLOW)
    except requests.exceptions.SSLError:
        return CalendarUnavailable("The calendar's certificate could not be verified.")
    except requests.RequestException:
        return CalendarUnavailable("The calendar could not be reached. Check its address.")
    except Exception as error:  # Whatever a stranger's data makes a parser raise.
        log.warning("A calendar's answer could not be read: %s", type(error).__name__)
        return CalendarUnavailable("The calendar's answer could not be read.")


def note(calendar: Calendar, problem: str) -> None:
    problem = problem[:300]
    if calendar.pk is None or problem == calendar.last_error:
        return
    with transaction.atomic():
        Calendar.objects.filter(pk=calendar.pk).update(last_error=problem)
        if problem:
            outbox.publish(calendar.tenant, FAILED, calendar=str(calendar), problem=problem)
    calendar.last_error = problem
