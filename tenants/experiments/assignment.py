"""Who gets which variant, and the rows that say who met one and what they did next."""

from datetime import datetime, timedelta
from hashlib import sha256

from django.conf import settings
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tenants.models import Tenant
from tenants.models.experiments import Experiment, Exposure, Metric, Outcome, Variant

OUTCOMES_COUNT_FOR = timedelta(days=14)


def arm(salt: str, subject: str, arms: int) -> int:
    """A hash, so that every process agrees with no lookup, and experiments are independent."""
    return int.from_bytes(sha256(f"{salt}:{subject}".encode()).digest()) % arms


def running(tenant: Tenant, kind: str, *, at: datetime | None = None) -> Experiment | None:
    at = at or timezone.now()
    unstopped = Q(stopped_at=None) | Q(stopped_at__gt=at)
    return Experiment.objects.filter(
        unstopped, tenant=tenant, kind=kind, started_at__lte=at
    ).first()


def assigned(experiment: Experiment, subject: str) -> Variant:
    variants = list(experiment.variants.all())
    return variants[arm(experiment.salt, subject, len(variants))]


def wording(tenant: Tenant, kind: str, subject: str) -> str | None:
    """This person's variant, or None with no experiment. Asking does not count them."""
    experiment = running(tenant, kind)
    return assigned(experiment, subject).value if experiment else None


def expose(experiment: Experiment, subject: str) -> None:
    """Count a person who has met their variant. Only the first time counts."""
    current, *earlier = pseudonyms(experiment.tenant_id, subject)
    if Exposure.objects.filter(experiment=experiment, subject__in=earlier).exists():
        return
    Exposure.objects.get_or_create(
        tenant_id=experiment.tenant_id,
        experiment=experiment,
        subject=current,
        defaults={"variant": assigned(experiment, subject)},
    )


def record(tenant_id: int, kind: str, subject: str, metric: Metric) -> None:
    """Note what a person did, if they lately met an experiment of this kind."""
    latest = Exposure.objects.filter(
        subject__in=pseudonyms(tenant_id, subject),
        experiment__kind=kind,
        at__gte=timezone.now() - OUTCOMES_COUNT_FOR,
    ).last()
    if latest:
        Outcome.objects.get_or_create(tenant_id=tenant_id, exposure=latest, metric=metric)


def pseudonyms(tenant_id: int, subject: str) -> list[str]:
    """Under the deployment's secret, and then under each earlier one."""
    who = f"{tenant_id}:{subject}"
    return [
        salted_hmac("ori.experiments", who, key, algorithm="sha256").hexdigest()[:32]
        for key in [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
    ]
