"""What a signed-in person may see and change."""

from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from datetime import tzinfo

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from tenants.models import Membership, Tenant, User
from tenants.scope import across_tenants, tenant_scope

OWNERS = frozenset({Membership.Role.OWNER})
WORKERS = frozenset({Membership.Role.OWNER, Membership.Role.AGENT})
MEMBERS = frozenset(Membership.Role)

Visitor = User | AnonymousUser


def is_operator(user: Visitor) -> bool:
    return user.is_active and (user.is_staff or user.is_superuser)


def tenant_ids(user: Visitor, roles: Collection[str] = MEMBERS) -> list[int]:
    """The businesses in which this person holds one of these roles."""
    if not isinstance(user, User) or not user.is_active:
        return []
    return [tenant_id for tenant_id, role in user.roles.items() if role in roles]


def holds_role(user: Visitor, roles: Collection[str], tenant_id: int | None = None) -> bool:
    """Whether they hold one of the roles in that business, or in any. Staff hold them all."""
    if is_operator(user):
        return True
    held = tenant_ids(user, roles)
    return bool(held) if tenant_id is None else tenant_id in held


def scope_for(user: Visitor, roles: Collection[str] = MEMBERS) -> AbstractContextManager[None]:
    """Every business for staff, and their own for anyone else. It may query the database."""
    return across_tenants() if is_operator(user) else tenant_scope(*tenant_ids(user, roles))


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
