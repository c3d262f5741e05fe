"""The console's sidebar. It follows the work, and each app says where its pages belong."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import capfirst


class Section(StrEnum):
    WORK = "Day to day"
    KNOWLEDGE = "Knowledge"
    SETUP = "Set-up"
    OPERATOR = "Operator"


@dataclass(frozen=True)
class Place:
    """Set one as an admin class's `place`. Icons are Material Symbols."""

    section: Section
    icon: str
    order: int = 50
    title: str = ""
    query: str = ""


@dataclass(frozen=True)
class Notice:
    """Something on the console's first page that needs a person."""

    text: str
    url: str


_LINKS = [
    (Place(Section.WORK, "home", -2, "Today"), "/admin/"),
    (Place(Section.WORK, "headset_mic", -1, "Studio"), "/studio/"),
]


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    pages = [(place, place.title, url) for place, url in _LINKS]
    for model, model_admin in admin.site._registry.items():
        if model_admin.has_view_permission(request):
            meta = model._meta
            # Only the operator can see another package's models.
            place = getattr(model_admin, "place", Place(Section.OPERATOR, "schedule", 90))
            name = str(meta.verbose_name_plural)
            url = reverse(f"admin:{meta.app_label}_{meta.model_name}_changelist")
            url += f"?{place.query}" if place.query else ""
            pages.append((place, place.title or capfirst(name), url))
    pages.sort(key=lambda page: (page[0].order, page[1]))
    groups = {
        section: [
            {"title": title, "icon": place.icon, "link": url}
            for place, title, url in pages
            if place.section == section
        ]
        for section in Section
    }
    return [{"title": section.value, "items": items} for section, items in groups.items() if items]
