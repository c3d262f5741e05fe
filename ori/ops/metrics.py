"""/metrics and the health probes. Each app yields metrics from `collect` in `hooks/metrics.py`.

They are read from PostgreSQL and Redis at each scrape, so any web server reports the whole
deployment, and a restart loses nothing."""

import logging
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from redis import RedisError

from ori.config.hooks import hook_modules
from ori.ops import health

logger = logging.getLogger(__name__)

# What "recent" means in a metric's name.
RECENT = timedelta(minutes=15)


def gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"ori_{name}", meaning, value)


def gauges(name: str, meaning: str, label: str, values: Iterable[tuple[str, float]]) -> Metric:
    family = GaugeMetricFamily(f"ori_{name}", meaning, labels=[label])
    for key, value in values:
        family.add_metric([key], value)
    return family


class Deployment(Collector):
    def collect(self) -> Iterator[Metric]:
        for module in hook_modules("metrics"):
            try:
                yield from module.collect()
            except (DatabaseError, RedisError) as error:
                logger.warning("Some metrics are missing: %s", error)


def metrics(request: HttpRequest) -> HttpResponse:
    token, given = settings.ORI_METRICS_TOKEN, request.headers.get("Authorization", "")
    if not token or not constant_time_compare(given, f"Bearer {token}"):
        refusal = "Set ORI_METRICS_TOKEN, and send it as a bearer token.\n"
        return HttpResponseForbidden(refusal, content_type="text/plain")
    return HttpResponse(generate_latest(Deployment()), content_type=CONTENT_TYPE_LATEST)


View = Callable[[HttpRequest], HttpResponse]

PROBES: dict[str, View] = {
    "/livez": health.livez,
    "/readyz": health.readyz,
    "/healthz": health.healthz,
    "/metrics": metrics,
}


def answer_probes(get_response: View) -> View:
    """First in line: a load balancer asks each server by its own address, and without TLS."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return PROBES.get(request.path, get_response)(request)

    return middleware
