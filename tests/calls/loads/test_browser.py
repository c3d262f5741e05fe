from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.db import connection
from django.urls import reverse
from playwright.sync_api import expect

from calls.models import Negotiation, Transporter
from tenants.scope import across_tenants
from tests.browser import chromium, sign_in

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]

PHONE = {"width": 375, "height": 667}
TERMS = {
    "tolls_included": True,
    "gst_included": False,
    "gst_percent": 5,
    "advance_percent": 80,
    "truck_available": True,
    "conditions": ["unloading usi din honi chahiye warna detention do hazaar per din"],
    "words": {"tolls": "toll aapko nahi dena", "gst": "जीएसटी अलग है … पाँच परसेंट"},
    "confirmed": True,
}


def undercut(quote):
    with across_tenants():
        Negotiation.objects.filter(pk=quote.pk).update(per_trip=30_000, total=31_500)
    connection.close()


def test_on_a_phone_the_comparison_fits_and_keeps_its_place(live_server, operator, load, tmp_path):
    operator.set_password("password")
    operator.save()
    quotes = [
        Negotiation.objects.create(
            tenant=load.tenant,
            load=load,
            transporter=Transporter.objects.create(
                tenant=load.tenant, name=f"Shree Balaji Roadlines {n}", phone=f"+91987654000{n}"
            ),
            outcome="agreed",
            confirmed=True,
            per_trip=40_000 + n * 1000,
            total=None if n == 4 else 42_000 + n * 1050,
            terms=TERMS | {"gst_percent": None if n == 4 else 5},
        )
        for n in range(6)
    ]
    site = SimpleNamespace(url=live_server.url, username="operator", password="password")
    with chromium(viewport=PHONE) as page, ThreadPoolExecutor(1) as thread:
        sign_in(page, site, reverse("admin:calls_load_change", args=[load.pk]))
        page.screenshot(path=tmp_path / "phone.png", full_page=True)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        award = page.locator(f"#award-{quotes[2].pk}")
        award.focus()
        award.evaluate("link => link.scrollIntoView({block: 'center'})")
        before = award.bounding_box()
        assert before["x"] + before["width"] <= PHONE["width"]

        thread.submit(undercut, quotes[5]).result()
        expect(page.locator("article.offer").first).to_contain_text("₹31,500")
        expect(award).to_be_focused()
        assert award.bounding_box()["y"] == pytest.approx(before["y"], abs=2)
        page.set_viewport_size({"width": 1400, "height": 900})
        page.screenshot(path=tmp_path / "desktop.png", full_page=True)
