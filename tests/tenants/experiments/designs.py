from datetime import timedelta

from django.utils import timezone

from tenants.experiments import lifecycle
from tenants.experiments.lifecycle import CHOICES, METRICS
from tenants.models.experiments import Experiment, Exposure, Outcome

GREETINGS = ["Pipes R Us here.", "Good day, this is the plumber."]


def started(tenant, kind, values=None, **fields):
    fields = {"name": kind, "metric": METRICS[kind][0], "salt": "fixed", **fields}
    experiment = Experiment.objects.create(tenant=tenant, kind=kind, **fields)
    for value in values or CHOICES.get(kind, GREETINGS):
        experiment.variants.create(tenant=tenant, value=value)
    lifecycle.start(experiment, timezone.now() - timedelta(minutes=1))
    return experiment


def fill(experiment, *tallies):
    """Add so many people, and so many successes among them, to each variant."""
    own = {"tenant": experiment.tenant}
    for variant, (people, successes) in zip(experiment.variants.all(), tallies, strict=True):
        first = experiment.exposures.count()
        met = Exposure.objects.bulk_create(
            Exposure(**own, experiment=experiment, variant=variant, subject=first + n)
            for n in range(people)
        )
        Outcome.objects.bulk_create(
            Outcome(**own, exposure=each, metric=experiment.metric) for each in met[:successes]
        )


def outcomes():
    return sorted(Outcome.objects.values_list("metric", flat=True))
