"""The signed pass that stands in for a cookie: it opens one conversation, on one widget."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Self
from uuid import UUID

from django.core import signing
from pydantic import BaseModel

from calls.models import Visit, Widget
from tenants.accounts.access import WORKERS, holds_role
from tenants.models import User
from tenants.scope import across_tenants

LIFETIME = timedelta(hours=12)
_SALT = "calls.embed.pass"


class Pass(BaseModel, frozen=True):
    key: str
    visit: UUID
    visitor: UUID
    origin: str
    # Set in the console's preview, which is on no listed website.
    user_id: int | None = None

    def sign(self) -> str:
        return signing.dumps(self.model_dump(mode="json"), salt=_SALT)

    @classmethod
    def read(cls, token: str) -> Self | None:
        try:
            return cls.model_validate(signing.loads(token, salt=_SALT, max_age=LIFETIME))
        except signing.BadSignature:
            return None

    def opens(self, widget: Widget) -> bool:
        """Checked at every use, so taking a website off the list takes effect at once."""
        if self.key != widget.key:
            return False
        if self.user_id is None:
            return self.origin in widget.origins
        with across_tenants():
            user = User.objects.filter(pk=self.user_id).first()
            return user is not None and holds_role(user, WORKERS, widget.tenant_id)


@dataclass(frozen=True)
class Guest:
    """Someone whose pass has been checked."""

    widget: Widget
    permit: Pass
    address: str

    @property
    def is_previewing(self) -> bool:
        return self.permit.user_id is not None

    def visit(self) -> Visit:
        """Saved on first use, so that merely loading a page leaves nothing behind."""
        visit, _ = Visit.objects.get_or_create(
            pk=self.permit.visit,
            tenant=self.widget.tenant,
            widget=self.widget,
            defaults={
                "visitor": self.permit.visitor,
                "origin": self.permit.origin,
                "is_preview": self.is_previewing,
            },
        )
        return visit


def active_widget(key: str) -> Widget | None:
    with across_tenants():
        return Widget.objects.select_related("tenant").filter(key=key, is_active=True).first()


def admit(key: str, token: str, address: str) -> Guest | None:
    permit = Pass.read(token)
    widget = active_widget(key) if permit else None
    return Guest(widget, permit, address) if permit and widget and permit.opens(widget) else None
