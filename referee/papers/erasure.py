"""Private rows go with whoever held them. Django's own cascades cannot see them."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, TextField, Value
from django.db.models.functions import Concat
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import timezone

from knowledge.models import Collection
from knowledge.models.privacy import SHARED, across_owners
from referee.models import Paper, Upload
from referee.papers.authors import GUEST, USER, key_name, user_name
from tenants.models import ApiKey, Membership, Tenant, User
from tenants.scope import across_tenants

# As long as a browser will keep the cookie that a guest's drafts go by.
GUEST_MEMORY = timedelta(days=400)


@transaction.atomic
def erase(whose: Q) -> None:
    with across_tenants(), across_owners():
        for rows in (Collection.objects.exclude(owner=SHARED), Paper.objects.all()):
            # The lock keeps a worker from adding rows meanwhile.
            list(rows.filter(whose).select_for_update().values_list("pk"))
            rows.filter(whose).delete()


def erase_abandoned() -> None:
    """Nobody can see or delete the work of a revoked key, a lost guest or a former member."""
    since = timezone.now() - GUEST_MEMORY
    with across_tenants(), across_owners():
        papers = Paper.objects.filter(created_at__gte=since).values_list("owner", flat=True)
        uploads = Upload.objects.filter(created_at__gte=since)
        active = {*papers, *uploads.values_list("collection__owner", flat=True)}
        revoked = [key_name(key.pk) for key in ApiKey.objects.exclude(revoked_at=None)]
    erase(Q(owner__in=revoked) | Q(owner__startswith=GUEST) & ~Q(owner__in=active))
    erase(_of_former_members())


def _of_former_members() -> Q:
    """Staff need no membership. A suspended account keeps its work, since it can be restored."""

    def name(column: str) -> Concat:
        return Concat(Value(USER), column, output_field=TextField())

    staff = User.objects.filter(Q(is_staff=True) | Q(is_superuser=True)).values_list(name("pk"))
    members = Membership.objects.alias(name=name("user_id"))
    belongs = Exists(members.filter(tenant=OuterRef("tenant"), name=OuterRef("owner")))
    return Q(~belongs, owner__startswith=USER) & ~Q(owner__in=staff)


@receiver(pre_delete, sender=Tenant)
def _with_the_business(instance: Tenant, **kwargs: Any) -> None:
    erase(Q(tenant=instance))


@receiver(pre_delete, sender=User)
def _with_the_user(instance: User, **kwargs: Any) -> None:
    erase(Q(owner=user_name(instance.pk)))


@receiver(pre_delete, sender=ApiKey)
def _with_the_key(instance: ApiKey, **kwargs: Any) -> None:
    erase(Q(owner=key_name(instance.pk)))
