"""Joining a business by a link, and changing who may do what in it."""

import secrets
from datetime import datetime, timedelta
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet

from tenants.accounts import audit
from tenants.accounts.access import OWNERS, holds_role
from tenants.models import MemberInvitation, Membership, Tenant, User
from tenants.models.locks import one_at_a_time
from tenants.scope import across_tenants

LASTS = timedelta(days=7)
MOST_OPEN = 50


class Refused(Exception):
    """Its message is for the person who asked."""


def open_invitations(now: datetime) -> QuerySet[MemberInvitation]:
    return MemberInvitation.objects.filter(closed_at=None, expires_at__gt=now)


@transaction.atomic
def invite(tenant: Tenant, *, role: str, name: str, by: User, now: datetime) -> str:
    """Returns the link's token, which cannot be had again."""
    if open_invitations(now).filter(tenant=tenant).count() >= MOST_OPEN:
        raise Refused(f"There are {MOST_OPEN} unused invitations already. Revoke some first.")
    token = secrets.token_urlsafe(24)
    invitation = MemberInvitation.objects.create(
        tenant=tenant,
        digest=_digest(token),
        role=role,
        name=name,
        invited_by=by,
        created_at=now,
        expires_at=now + LASTS,
    )
    audit.record(invitation, "Invited.", by=by)
    return token


def invitation_for(token: str, now: datetime) -> MemberInvitation | None:
    """A link is good only while whoever made it could still make it."""
    with across_tenants():
        links = open_invitations(now).select_related("tenant", "invited_by")
        found = links.filter(digest=_digest(token)).first()
    return found if found and holds_role(found.invited_by, OWNERS, found.tenant_id) else None


@transaction.atomic
def accept(invitation: MemberInvitation, user: User, now: datetime) -> None:
    if Membership.objects.filter(tenant=invitation.tenant, user=user).exists():
        raise Refused(f"You already belong to {invitation.tenant}. The link has not been used.")
    if not open_invitations(now).filter(pk=invitation.pk).update(closed_at=now):
        raise Refused("This link has just been used or revoked.")
    member = Membership.objects.create(tenant=invitation.tenant, user=user, role=invitation.role)
    audit.record(member, f"Joined by {invitation.invited_by}'s invitation.", by=user)


@transaction.atomic
def revoke(invitation: MemberInvitation, *, by: User, now: datetime) -> None:
    if not open_invitations(now).filter(pk=invitation.pk).update(closed_at=now):
        raise Refused("That link has already been used, or has expired.")
    audit.record(invitation, "Revoked.", by=by)


def change_role(member: Membership, role: str, *, by: User) -> None:
    if role == member.role:
        return
    with one_at_a_time(member.tenant):
        _keep_an_owner(member)
        was, member.role = member.role, role
        member.save(update_fields=["role"])
        audit.record(member, f"Changed from {was} to {role}.", by=by)


def remove(member: Membership, *, by: User) -> None:
    with one_at_a_time(member.tenant):
        _keep_an_owner(member)
        audit.record(member, "Removed.", by=by)
        member.delete()


def _keep_an_owner(leaving: Membership) -> None:
    owners = Membership.objects.filter(tenant=leaving.tenant, role=Membership.Role.OWNER)
    if list(owners.values_list("pk", flat=True)) == [leaving.pk]:
        raise Refused("A business needs an owner. Make someone else one first.")


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
