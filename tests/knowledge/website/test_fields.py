"""Each thing that is proposed, as small businesses really write it."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.benchmarks.websites import SITES, compared
from knowledge.ingestion.web import Page
from knowledge.website.area import area_of
from knowledge.website.background import propose
from knowledge.website.hours import hours_of
from knowledge.website.outline import outline_of
from knowledge.website.prices import fee_of, prices_of
from ori.booking.hours import read_hours

URL = "https://site.example/"


def pages(html):
    return [outline_of(f"<meta charset=utf-8>{html}".encode(), URL)]


def declared(**node):
    return f"<script type='application/ld+json'>{json.dumps(node)}</script>"


@pytest.mark.parametrize("site", ["lakeshore", "dave-pruitt", "brightwire", "alder-street"])
def test_a_demo_site_gives_what_its_owner_would_enter(site):
    fields = compared(SITES / site)
    assert {x: given for x, (_, given) in fields.items()} == {x: y for x, (y, _) in fields.items()}


@pytest.mark.parametrize(
    ("html", "hours"),
    [
        ("Mon–Fri 8am–5pm | 24/7 emergency service", "Mon-Fri 8-5"),
        ("MON - FRI: 8:00 AM - 5:00 PM  SAT: 9 AM - NOON  SUN: CLOSED", "Mon-Fri 8-5, Sat 9-12"),
        ("Open 7 days a week, 7am to 9pm", "daily 7am-9pm"),
        ("We're open Monday to Friday 8-5 and 9-1 on Saturdays.", "Mon-Fri 8-5, Sat 9-1"),
        ("Mon-Fri 8-5, closed Sunday, Sat 9-1", "Mon-Fri 8-5, Sat 9-1"),
        ("Weekdays 8-12 and 1-5", "Mon-Fri 8-12, 13:00-17:00"),
        ("Mon-Fri 8:30am-5pm (closed 12-1)", "Mon-Fri 8:30-12, 13:00-17:00"),
        ("Tues thru Thurs between 9 and 6", "Tue-Thu 9-6"),
        ("Mon-Fri 8-5<br>Sat 9am-1pm (emergencies only)", "Mon-Fri 8-5"),
        ("Office: Mon-Fri 8-4<br>Emergency line: Mon-Sun 6am-11pm", "Mon-Fri 8-4"),
        ("Mon-Fri 8am-5pm, 24 hour emergency service", "Mon-Fri 8-5"),
        (
            "<table><tr><th>Mon<th>Tue<th>Wed<tr><td>9-5<td>Closed<td>10-6</table>",
            "Mon 9-5, Wed 10-6",
        ),
        ("<div><span>Mon</span><span>09:00 a.m. – 05:00 p.m.</span></div>", "Mon 9-5"),
        ("Mon-Fri 8-5<p hidden>Mon-Sat 7-7", "Mon-Fri 8-5"),
        (declared(openingHours="Mo,We 09:00-17:00"), "Mon 9-5, Wed 9-5"),
        ("Mon-Fri 9-4" + declared(openingHours="Mo-Fr 08:00-17:00"), "Mon-Fri 9-4"),
        ("Open 24/7. Emergency service 24 hours a day, 7 days a week", ""),
        (declared(openingHours="Mo-Su 00:00-23:59"), ""),
        (declared(openingHours="Mo-Su 00:00-24:00"), ""),
        (
            "Open today 8am-4pm<br>Mon-Thu 8am-4pm<br>Fri 8am-1pm<br>Sat Closed",
            "Mon-Thu 8-4, Fri 8-1",
        ),
        ("<div>Mon-Fri<br>Sat</div><div>8am-6pm<br>9am-2pm</div>", "Mon-Fri 8-6, Sat 9-2"),
        ("Mon, Wed 8-12, 1-5", "Mon, Wed 8-12, 13:00-17:00"),
        ("<table><tr><td>Monday<td>8:00 AM<td>5:00 PM</table>", "Mon 8-5"),
        ("M-Th 8-5, F 8-12", "Mon-Thu 8-5, Fri 8-12"),
        ("Mon-Fri 8-5, Bank Holidays 10-2<p>Copyright 2009-2026", "Mon-Fri 8-5"),
        ("<h3>Emergency Plumbing</h3><p>Available Mon-Sun 7am-10pm", ""),
        ("Call 555-0100 on Monday. Most repairs take 2-5 days.", ""),
        ("After-hours rates apply Mon-Fri 5pm-11pm and weekends 8am-8pm.", ""),
    ],
)
def test_hours(html, hours):
    found = hours_of(pages(html))
    assert (found.value if found else ()) == read_hours(hours)


@pytest.mark.parametrize(
    ("html", "area"),
    [
        ("We serve Ajax, Whitby & Oshawa, but not Toronto.", ["Ajax", "Whitby", "Oshawa"]),
        ("<h2>Proudly Serving Tempe And Chandler, AZ</h2>", ["Tempe", "Chandler"]),
        ("<h3>SERVICE AREA</h3>ST. ALBERT<br>LEDUC<br>CONTACT US", ["St. Albert", "Leduc"]),
        ("<h3>ZIP codes served</h3>97201, 97202, 97209", ["97201", "97202", "97209"]),
        (
            "<nav><ul><li><a href=a>Areas</a><ul><li><a href=b>Plumber in Milton</a></ul>"
            "<li><a href=c>Reviews</a></ul></nav>",
            ["Milton"],
        ),
        ("Serving King, Pierce and Snohomish Counties.", None),
        ("We service Lennox, Bryant and Goodman furnaces.", None),
        (declared(areaServed=["US", {"@type": "State", "name": "Texas"}]), None),
    ],
)
def test_area(html, area):
    found = area_of(pages(html), "")
    assert (found and found.value) == area


@pytest.mark.parametrize(
    ("html", "fee"),
    [
        ("There is a $75 service call fee for every visit.", "$75"),
        ("Our emergency call-out fee is £120.", None),
        ("Weekend call-out fee: $150", None),
        ("Take $20 off your service call.", None),
        ("Drain cleaning: $160", None),
    ],
)
def test_only_a_fee_that_everyone_pays_is_proposed(html, fee):
    [outline] = pages(f"<p>{html}")
    found = fee_of([outline], prices_of([(Page(URL, html.encode(), ".html", ""), outline)]))
    assert (found and found.value) == fee


KEYS = [
    "@type",
    "@graph",
    "name",
    "telephone",
    "areaServed",
    "openingHours",
    "openingHoursSpecification",
    "dayOfWeek",
    "opens",
    "closes",
    "acceptedAnswer",
    "text",
    "serviceType",
]
WORDS = [
    "Service",
    "LocalBusiness",
    "Monday",
    "25:99",
    "08:00",
    "Mo-Fr 9-5",
    "\0",
    "\ud800",
    "",
    "-",
]
JSON = st.recursive(
    st.sampled_from([None, True, 7, *WORDS]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=15,
)


@settings(max_examples=40)
@given(st.dictionaries(st.sampled_from(KEYS), JSON, min_size=4))
def test_json_ld_of_any_shape_spoils_nothing_that_the_page_shows(node):
    body = f"<p>Mon-Sun 8am-5pm{declared(**node)}".encode()
    proposal = propose(URL, lambda url, wanted: Page(url, body, ".html", ""))
    assert proposal.hours.value == read_hours("daily 8-5")
