"""What an owner can do in an area: its routes, and the links, filters and forms on its pages."""

from urllib.parse import parse_qsl, urljoin, urlsplit

from django.urls import Resolver404, resolve

from tests.isolation.routes import KEYED, Visit, area_of, visits_to
from tests.isolation.rows import HOSTILE
from tests.isolation.visiting import client_of, make

# These only sort or page a list, or choose the page that follows a save.
IDLE = {"o", "p", "_changelist_filters", "_to_field", "_popup", "_continue", "_addanother"}


def survey(area, business):
    client, seen = client_of(business.owner), set()
    outcomes = [make(visit, client) for visit in visits_to(area, business)]
    for outcome in outcomes:
        if outcome.visit.method == "GET" and outcome.status == 200 and outcome.page is not None:
            for visit in _offered(outcome, area):
                if (kind := _kind(visit)) and kind not in seen:
                    seen.add(kind)
                    outcomes.append(make(_unmarked(visit, business.marker), client))
    return outcomes


def _offered(outcome, area):
    here = outcome.visit.url
    for href in outcome.page.xpath("//a/@href"):
        link = urlsplit(urljoin(here, href))
        if link.query and not link.netloc and area_of(link.path[1:]) == area:
            yield Visit("GET", f"{link.path}?{link.query}")
    for form in outcome.page.forms:
        if form.method == "POST" and form.get("id") not in {"logout-form", "changelist-form"}:
            yield from _submissions(form, here)


def _submissions(form, here):
    controls = [*form.iter("input", "select", "textarea", "button")]
    controls += form.xpath("//*[@form=$id]", id=form.get("id", ""))
    data, buttons = {}, []
    for control in controls:
        name = control.get("name")
        if control.tag == "button" or control.get("type") == "submit":
            buttons.append(control)
        elif name and "__prefix__" not in name and (values := _values(control)):
            data.setdefault(name, []).extend(values)
    for button in buttons or [form]:
        pressed = {button.get("name"): button.get("value", "")} if button.get("name") else {}
        url = urljoin(here, button.get("formaction") or form.get("action") or "")
        if not IDLE & set(pressed) and "logout" not in url:
            words = [*pressed.items(), *((n, *data[n]) for n in ("verb", "do") if n in data)]
            label = " ".join(
                f"{name}={value if value.isidentifier() else ''}" for name, value, *_ in words
            )
            yield Visit("POST", url, data | pressed, label or "form")
            if url.endswith("/change/"):
                adding = url.rsplit("/", 3)[0] + "/add/"
                yield Visit("POST", adding, data | pressed, "as a copy")


def _values(control):
    """As it stands, or filled in if it is empty and must not be."""
    needed = "required" in control.attrib
    if control.tag == "select":
        chosen = list(control.value) if control.multiple else [control.value or ""]
        return chosen if any(chosen) or not needed else control.value_options[-1:]
    if control.get("type") in {"checkbox", "radio", "file"}:
        return [control.value] if control.value else []
    is_prose = control.tag == "textarea" and control.get("name") in {"body", "text"}
    return [control.value or (f"typed{HOSTILE}" if needed or is_prose else "")]


def _kind(visit):
    """Two visits of one kind differ only in their values."""
    link = urlsplit(visit.url)
    names = frozenset(name for name, _ in parse_qsl(link.query)) - IDLE
    try:
        route = resolve(link.path).route
    except Resolver404:
        return None
    is_new = (names or visit.method == "POST") and not route.startswith(KEYED)
    return is_new and (visit.method, route, visit.button or names)


def _unmarked(visit, marker):
    """Or a page that repeats what it was sent would seem to leak."""
    data = {
        name: [each.replace(marker, "typed") for each in ([v] if isinstance(v, str) else v)]
        for name, v in visit.data.items()
    }
    return Visit(visit.method, visit.url.replace(marker, "typed"), data, visit.button)
