"""Each kind of experiment, and its one run: a restart would mix people from either side of it."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from ori.files.plaintext import tidy
from tenants.models import Tenant
from tenants.models.experiments import Experiment, Kind, Metric

FEWEST_VARIANTS, MOST_VARIANTS = 2, 5

METRICS: dict[str, list[Metric]] = {
    Kind.INSIGHTS: [Metric.VIEWED, Metric.OPENED, Metric.ASKED, Metric.BOOKED],
    Kind.GREETING: [Metric.STAYED, Metric.BOOKED],
    Kind.OUTREACH: [Metric.REPLIED, Metric.BOOKED],
}
# Greetings are not here, as the business writes its own.
CHOICES: dict[str, dict[str, str]] = {
    Kind.INSIGHTS: {
        "label": "An icon and “Insights”",
        "icon": "The icon alone",
        "question": "“How was this answered?”",
    },
    Kind.OUTREACH: {"direct": "Direct", "curious": "Curious", "warm": "Warm"},
}


def label_of(kind: str, value: str) -> str:
    return CHOICES.get(kind, {}).get(value, value)


def read_variants(kind: str, typed: str) -> list[str]:
    """A greeting a line, or choices by name, where naming none means them all."""
    if choices := CHOICES.get(kind):
        values = typed.casefold().replace(",", " ").replace(";", " ").split() or list(choices)
        if unknown := [each for each in values if each not in choices]:
            raise ValidationError(f"“{unknown[0]}” is not one of {', '.join(choices)}.")
    else:
        greeting = Tenant._meta.get_field("greeting")
        values = [greeting.clean(line, None) for line in map(tidy, typed.splitlines()) if line]
    if len({each.casefold() for each in values}) < len(values):
        raise ValidationError("Two of them are the same.")
    if not FEWEST_VARIANTS <= len(values) <= MOST_VARIANTS:
        raise ValidationError(f"Give {FEWEST_VARIANTS} to {MOST_VARIANTS}, one on each line.")
    return values


class AlreadyRunning(Exception):
    """Another experiment compares the same thing."""


def start(experiment: Experiment, now: datetime) -> None:
    try:
        with transaction.atomic():
            Experiment.objects.filter(pk=experiment.pk, started_at=None).update(started_at=now)
    except IntegrityError:
        raise AlreadyRunning from None
    experiment.refresh_from_db()


def stop(experiment: Experiment, now: datetime) -> None:
    running = Experiment.objects.filter(started_at__isnull=False, stopped_at=None)
    running.filter(pk=experiment.pk).update(stopped_at=now)
    experiment.refresh_from_db()
