"""The console's sidebar has a row for each kind of work, and each app says where its pages go."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import Enum
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import capfirst

from tenants.accounts.access import MEMBERS, holds_role


class Section(Enum):
    """A row of the sidebar, in order. Its pages are the tabs across the top."""

    TODAY = "Today", "home"
    DIARY = "Week", "calendar_month"
    CALLS = "Calls", "call"
    TEXTS = "Inbox", "forum"
    CUSTOMERS = "Customers", "contacts"
    CAMPAIGNS = "Campaigns", "campaign"
    FREIGHT = "Freight", "local_shipping"
    KNOWLEDGE = "Knowledge", "library_books"
    QUALITY = "Quality", "monitoring"
    # A page placed here has a row to itself.
    WORK = "Work", "work"
    TRY = "Try it", "play_circle"
    SETUP = "Settings", "settings"
    OPERATOR = "Operator", "shield_person"

    def __init__(self, title: str, icon: str) -> None:
        self.title, self.icon = title, icon


@dataclass(frozen=True)
class Place:
    """Set one as an admin class's `place`. Icons are Material Symbols."""

    section: Section
    icon: str
    order: int = 50
    title: str = ""
    query: str = ""
    # What the page is for. Shown under Settings, and on the page while it is empty.
    hint: str = ""


@dataclass(frozen=True)
class Notice:
    """Something on the console's first page that needs a person."""

    text: str
    url: str


@dataclass(frozen=True)
class Page:
    place: Place
    title: str
    path: str

    @property
    def url(self) -> str:
        return f"{self.path}?{self.place.query}" if self.place.query else self.path


@dataclass(frozen=True)
class Row:
    title: str
    icon: str
    url: str
    is_current: bool


_links: list[tuple[Place, str, Collection[str]]] = []
_in_use: dict[Section, Callable[[], bool]] = {}


def link(place: Place, url_name: str, *, roles: Collection[str] = MEMBERS) -> None:
    """Place a page that has no admin class. The page must still check the role itself."""
    _links.append((place, url_name, roles))


def only_when(section: Section, in_use: Callable[[], bool]) -> None:
    """Keep a section out of the sidebar, and under Settings, for businesses that do not use it."""
    _in_use[section] = in_use


def is_optional(section: Section) -> bool:
    return section in _in_use


def pages_for(request: HttpRequest) -> list[Page]:
    pages = [
        Page(place, place.title, reverse(name))
        for place, name, roles in _links
        if holds_role(request.user, roles)
    ]
    for model, model_admin in admin.site._registry.items():
        # Only the operator can see another package's models.
        place = getattr(model_admin, "place", Place(Section.OPERATOR, "schedule", 90))
        if place and model_admin.has_view_permission(request):
            meta = model._meta
            path = reverse(f"admin:{meta.app_label}_{meta.model_name}_changelist")
            pages.append(Page(place, place.title or capfirst(str(meta.verbose_name_plural)), path))
    return sorted(pages, key=lambda page: (page.place.order, page.title))


def navigation(request: HttpRequest) -> dict[str, Any]:
    """The sidebar's rows, the page that this address is on or under, and the tabs beside it."""
    pages, home = pages_for(request), reverse("admin:index")
    under = [
        page
        for page in pages
        if request.path == page.path or (page.path != home and request.path.startswith(page.path))
    ]
    here = max(under, key=lambda page: len(page.path), default=None)
    rows, tabs = [], []
    for section in Section:
        own = [page for page in pages if page.place.section is section]
        if section is Section.WORK:
            rows += [Row(page.title, page.place.icon, page.url, page is here) for page in own]
        elif here in own or (own and _in_use.get(section, lambda: True)()):
            rows.append(Row(section.title, section.icon, own[0].url, here in own))
            if here in own and len(own) > 1 and section is not Section.SETUP:
                tabs = own
    on_its_own_page = here is not None and here.path == request.path
    return {"rows": rows, "here": here, "tabs": tabs if on_its_own_page else []}
