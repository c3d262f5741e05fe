from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from ori import health
from ori.metrics import metrics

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
