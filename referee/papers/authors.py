"""Who may submit papers, and the name that their rows are private to."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256

from django.db import connection
from django.db.models import QuerySet

from knowledge.chat.readers import Reader
from knowledge.models import Collection
from knowledge.models.privacy import SHARED, private_to
from referee.models import Paper, Upload
from tenants.models import Tenant
from tenants.scope import tenant_scope

GUEST, USER = "guest:", "user:"


class Refusal(ValueError):
    """The message tells the author what is wrong and what to do about it."""


@dataclass(frozen=True)
class Author:
    """A member, an invited reader or an API key, at one business."""

    tenant: Tenant
    owner: str
    # For a guest, their invitations. Anyone else has every collection, and no cap.
    invited_as: tuple[Reader, ...] = ()
    # A viewer reads and deletes what they had checked before, and starts nothing.
    is_viewer: bool = False

    @contextmanager
    def scope(self) -> Iterator[None]:
        with tenant_scope(self.tenant), private_to(self.owner):
            yield

    def take_turn(self) -> None:
        """Their other requests wait here until this transaction ends, so that a count holds."""
        with connection.cursor() as cursor:
            turn = "SELECT pg_advisory_xact_lock(hashtextextended(%s, %s))"
            cursor.execute(turn, [self.owner, self.tenant.pk])

    @property
    def collections(self) -> QuerySet[Collection]:
        shared = Collection.objects.filter(owner=SHARED)
        if self.invited_as:
            return shared.filter(pk__in=[each.collection.pk for each in self.invited_as])
        return shared

    def may_read(self, collection: Collection) -> bool:
        return collection.owner == self.owner or self.collections.contains(collection)

    @property
    def papers(self) -> QuerySet[Paper]:
        return Paper.objects.filter(owner=self.owner).select_related("tenant")

    @property
    def uploads(self) -> QuerySet[Upload]:
        return Upload.objects.filter(collection__owner=self.owner).defer("content")

    @property
    def questions_left(self) -> int | None:
        return (
            sum(each.questions_left or 0 for each in self.invited_as) if self.invited_as else None
        )

    def spend_a_question(self) -> bool:
        return not self.invited_as or any(each.spend_a_question() for each in self.invited_as)

    def refund_a_question(self) -> None:
        for reader in self.invited_as[:1]:
            reader.refund_a_question()


def user_name(user_id: int) -> str:
    return f"{USER}{user_id}"


def key_name(key_id: int) -> str:
    return f"key:{key_id}"


def guest_name(secret: str) -> str:
    """Staff can read an invitation's link, so a guest's drafts go by a secret in their browser."""
    return f"{GUEST}{sha256(secret.encode()).hexdigest()}"
