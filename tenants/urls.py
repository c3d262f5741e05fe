"""The console's own pages, beneath /admin/."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.urls import URLPattern, path

from ori.config.hooks import hook_modules
from tenants.business_file.download import business_file
from tenants.console import (
    businesses,
    checklist,
    diary,
    new_business,
    registry,
    search,
    team,
    today,
)
from tenants.privacy import pages as privacy

# Importing these fills the registry, this app's share first.
CONTRIBUTORS = hook_modules("console")


def page(route: str, view: Callable[..., Any]) -> URLPattern:
    return path(route, admin.site.admin_view(view), name=view.__name__)


urlpatterns = [
    page("welcome/", businesses.welcome),
    page("start/", businesses.start),
    page("settings/", businesses.settings),
    page("settings/business-file/", business_file),
    page("businesses/", businesses.businesses),
    page("businesses/choose/", businesses.choose),
    page("businesses/new/", new_business.new_business),
    page("businesses/ready/", checklist.ready),
    *(page(route, view) for route, view in registry.pages.items()),
    page("waiting/", today.waiting),
    page("waiting/<slug:name>/<slug:pk>/clear/", today.clear),
    page("week/", diary.week),
    page("week/close/", diary.close_day),
    page("search/", search.search),
    page("team/", team.team),
    page("privacy/person/", privacy.person),
    page("privacy/retention/", privacy.retention),
    path("join/<slug:token>/", team.join, name="join"),
]
