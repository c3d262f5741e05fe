from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from tenants.models.base import TenantOwned
from tenants.scope import across_tenants


class User(AbstractUser):
    """Staff see every business; anyone else sees those they are a member of."""

    @cached_property
    def roles(self) -> dict[int, str]:
        """Their role by tenant id, read once for each request."""
        with across_tenants():
            return dict(self.memberships.values_list("tenant_id", "role"))


class Membership(TenantOwned):
    class Role(models.TextChoices):
        OWNER = "owner"
        AGENT = "agent"
        VIEWER = "viewer"

    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(
        max_length=8,
        choices=Role,
        default=Role.AGENT,
        help_text="Owners change settings, agents handle bookings and customers, viewers look.",
    )

    class Meta:
        verbose_name = "member"
        constraints = [models.UniqueConstraint(fields=["tenant", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} ({self.role})"


class MemberInvitation(TenantOwned):
    """A link that makes one person a member. Only a hash of it is kept."""

    digest = models.CharField(max_length=64, unique=True, editable=False)
    role = models.CharField(max_length=8, choices=Membership.Role)
    name = models.CharField(max_length=100, blank=True)
    invited_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    # Set when it is used or revoked.
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = "invitation"

    def __str__(self) -> str:
        return f"{self.name or 'Someone'} as {self.role}"
