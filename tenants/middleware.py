from collections.abc import Callable
from datetime import tzinfo

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from tenants.access import scope_for
from tenants.models import Tenant

View = Callable[[HttpRequest], HttpResponse]


def scope_to_user(get_response: View) -> View:
    """Run a signed-in person's request in their scope. Anyone else's view must enter its own.

    Django renders lazy template responses before they come back here, so those are covered.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.user.is_authenticated:
            return get_response(request)
        with scope_for(request.user), timezone.override(_shared_zone()):
            return get_response(request)

    return middleware


def _shared_zone() -> tzinfo | str:
    """The time zone of the businesses in view, if they have just one."""
    zones = Tenant.objects.order_by().values_list("time_zone", flat=True).distinct()[:2]
    return zones[0] if len(zones) == 1 else timezone.get_default_timezone()
