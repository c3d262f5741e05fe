"""Picking one business out of many, and the pages that say where to go next."""

from collections import Counter
from collections.abc import Callable
from functools import wraps

from django.core.paginator import Paginator
from django.db.models import Case, Count, Q, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from tenants.accounts.access import holds_role, is_operator
from tenants.console import registry, switcher
from tenants.console.navigation import Section, is_optional, pages_for
from tenants.console.pages import go_back, next_url, show
from tenants.console.search import matching, searched_for
from tenants.models import Number, Tenant

PER_PAGE = 30


def for_one_business(
    view: Callable[[HttpRequest, Tenant], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """With several in view, the page first asks which."""

    @wraps(view)
    def with_the_business(request: HttpRequest) -> HttpResponse:
        in_view = list(Tenant.objects.all()[:2])
        slug = request.GET.get("business")
        if slug and [each.slug for each in in_view] != [slug]:
            raise Http404
        if len(in_view) == 1:
            with timezone.override(in_view[0].zone):
                return view(request, in_view[0])
        if request.method == "POST":
            raise Http404
        return _picker(request, then=request.path)

    return with_the_business


@require_safe
def businesses(request: HttpRequest) -> HttpResponse:
    return _picker(request, then=next_url(request))


def _picker(request: HttpRequest, *, then: str) -> HttpResponse:
    """Those with something waiting come first."""
    waiting = Counter[int]()
    for queue in registry.queues.values():
        waiting.update(dict(queue.rows().order_by().values_list("tenant").annotate(Count("pk"))))
    words = searched_for(request)
    found = Tenant.objects.prefetch_related("number_set")
    if words:
        lines = Number.objects.filter(matching(words, ["e164"])).values("tenant")
        found = found.filter(matching(words, ["name", "slug", "owner_number"]) | Q(pk__in=lines))
    ranked = found.order_by(Case(When(pk__in=waiting, then=0), default=1), "name", "pk")
    page = Paginator(ranked, PER_PAGE).get_page(request.GET.get("page"))
    return show(
        request,
        "businesses",
        "Choose a business",
        page=page,
        listed=[(tenant, waiting[tenant.pk]) for tenant in page],
        typed=words,
        then=then,
        may_add=is_operator(request.user),
    )


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    if slug := request.POST.get("business", "").replace("\0", ""):
        request.session[switcher.SESSION_KEY] = get_object_or_404(Tenant, slug=slug).pk
    else:
        request.session.pop(switcher.SESSION_KEY, None)
    return go_back(request)


@require_safe
def welcome(request: HttpRequest) -> HttpResponse:
    """Until there is a real business, there is only the demo to try."""
    is_in_use = Tenant.objects.filter(is_demo=False).exists()
    return redirect("admin:index" if is_in_use else "admin:start")


@require_safe
def start(request: HttpRequest) -> HttpResponse:
    demos = {tenant.slug: tenant for tenant in Tenant.objects.filter(is_demo=True)}
    trials = [
        (demos[slug], trial)
        for slug, source in registry.trials
        if slug in demos and (trial := source(demos[slug]))
        if holds_role(request.user, trial.roles, demos[slug].pk)
    ]
    own = Tenant.objects.filter(is_demo=False)
    picked = switcher.chosen(request)
    return show(
        request,
        "start",
        "Try it",
        trials=sorted(trials, key=lambda pair: pair[1].order),
        own=(own.filter(pk=picked.pk) if picked else own)[:3],
        may_add=is_operator(request.user),
    )


@require_safe
def settings(request: HttpRequest) -> HttpResponse:
    pages = [page for page in pages_for(request) if page.path != request.path]
    urls = {}
    if len(in_view := Tenant.objects.all()[:2]) == 1:
        own_page = reverse("admin:tenants_tenant_change", args=[in_view[0].pk])
        urls[reverse("admin:tenants_tenant_changelist")] = own_page
    groups = [
        (section, [(page, urls.get(page.url, page.url)) for page in own])
        for section in sorted(Section, key=is_optional)
        if section is Section.SETUP or is_optional(section)
        if (own := [page for page in pages if page.place.section is section])
    ]
    return show(request, "settings", "Settings", groups=groups)
