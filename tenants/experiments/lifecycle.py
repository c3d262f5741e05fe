"""An experiment runs once: restarting it would mix people from before and after a look."""

from datetime import datetime

from django.db import IntegrityError, transaction

from tenants.models.experiments import Experiment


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
