"""Every route in the URLconf, addressed to one business's rows."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.urls import URLResolver, get_resolver

from tenants.models import Scoped, User

# Walked with keys in tests/tenants/api.
KEYED = ("api/v1/", "mcp")
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
PAGES = {
    f"admin/{model._meta.app_label}/{model._meta.model_name}/": page
    for model, page in admin.site._registry.items()
}
# Where `pk` is not a row of the page's own model.
BORROWED = {"award/": "Negotiation", "from-call/": "Call"}


@dataclass(frozen=True)
class Visit:
    method: str
    url: str
    data: dict = field(default_factory=dict, repr=False)
    button: str = ""

    def __str__(self):
        return f"{self.method} {self.url[:150]} {self.button}".strip()


def all_routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from all_routes(each.url_patterns, route)
        elif not route.startswith(KEYED):
            yield route


def area_of(path):
    """An admin class's prefix, or else the first folder. Each is walked by a test of its own."""
    return next((each for each in PAGES if path.startswith(each)), path.partition("/")[0] + "/")


AREAS = defaultdict(list)
for _route in dict.fromkeys(all_routes()):
    AREAS[area_of(_route)].append(_route)


def row_for(area, business):
    model = PAGES[area].model
    return (
        business[model] if issubclass(model, Scoped) else business.owner if model is User else None
    )


def ids_of(business):
    """By the names that routes give them. A link's token is a secret, so it is a wrong one."""
    ids = {f"{name.lower()}_id": row.pk for name, row in business.rows.items()}
    named = {"business": business.slug, "slug": business.slug, "key": business["Widget"].key}
    wrong = {"token": "guessed", "secret": "guessed", "reference": business["Message"].reference}
    return ids | named | wrong | {"conversation": business["Question"].conversation, "step": 1}


def paths_of(route, business):
    area, ids = area_of(route), ids_of(business)
    if "app_label" in route:
        return [f"/admin/{app}/" for app in {each.split("/")[1] for each in PAGES}]
    if route.endswith("(?P<url>.*)$"):
        return ["/admin/no-such-page"]
    if "content_type_id" in route:
        kinds = ContentType.objects.get_for_models(*map(type, business.rows.values()))
        return [
            f"/admin/r/{kind.pk}/{business[model].pk}/"
            for model, kind in kinds.items()
            if hasattr(model, "get_absolute_url")
        ]
    if "waiting/<" in route:
        ids |= {"name": "messages", "pk": business["Call"].pk}
    variants = [ids]
    if area in PAGES:
        borrowed = [business[name] for part, name in BORROWED.items() if part in route]
        rows = borrowed or [row_for(area, business)]
        if rows == [business["Call"]]:
            rows.append(business["freight call"])
        pks = [row.pk if row else 1 for row in rows]
        variants = [ids | dict.fromkeys(["pk", "id", "object_id"], pk) for pk in pks]
    # A KeyError here is a parameter that `ids_of` has yet to learn.
    template = "/" + PARAMETER.sub(r"{\1}", route)
    return list(dict.fromkeys(template.format(**each) for each in variants))


def visits_to(area, business):
    """A GET and a POST for each route, and whatever an admin class adds by way of a query."""
    tenant = business.tenant
    naming = {"tenant": tenant.pk, "business": tenant.slug, "post": "yes", "text": "Why?"}
    for route in AREAS[area]:
        for path in paths_of(route, business):
            yield Visit("GET", path)
            yield Visit("POST", path, naming)
            if area in ("admin/", "studio/") and "<" not in route:
                query = f"business={tenant.slug}&load={business['Load'].pk}&q=evil"
                yield Visit("GET", f"{path}?{query}&from={business['Thread'].address[1:]}")
    if area in PAGES and (row := row_for(area, business)):
        page, opts = PAGES[area], PAGES[area].opts
        yield Visit("GET", f"/{area}?q=evil&tenant__id__exact={tenant.pk}")
        yield Visit("GET", f"/{area}?q=evil")
        for action in {"delete_selected", *(getattr(a, "__name__", a) for a in page.actions or ())}:
            ticked = {"action": action, "_selected_action": row.pk, "post": "yes"}
            yield Visit("POST", f"/{area}", ticked, action)
            if action != "delete_selected":
                yield Visit("POST", f"/{area}", ticked | {"select_across": 1}, f"{action} on all")
        for link in opts.get_fields():
            if link.concrete and link.is_relation:
                source = f"app_label={opts.app_label}&model_name={opts.model_name}"
                yield Visit("GET", f"/admin/autocomplete/?{source}&field_name={link.name}")
