"""The sample draft, with a real Django Q cluster behind the pages."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection
from django.utils import timezone
from django_q.models import Schedule, Task
from playwright.sync_api import expect

from knowledge.chat.readers import link_for
from knowledge.models import Collection, Invitation
from ori.config import home
from ori.ops import schedules
from ori.ops.embedded.daemon import wait_for
from referee.hooks import demo
from referee.models import Paper
from referee.papers.authors import Author
from referee.papers.submissions import submit
from referee.report.contents import Report
from tenants.scope import across_tenants, tenant_scope
from tests.browser import chromium
from tests.referee.report.conftest import TUNNEL

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]

PATIENCE_S = 300


@contextmanager
def cluster():
    """Leaving it kills the cluster outright, as a power cut would."""
    address = urlsplit(home.database_url())._replace(path=f"/{connection.settings_dict['NAME']}")
    database = f"{address.scheme}://{address.netloc}{address.path}?{address.query}"
    env = {"DJANGO_SETTINGS_MODULE": "ori.settings", "DATABASE_URL": database}
    process = subprocess.Popen(
        [sys.executable, "-m", "django", "clusters"],
        env=os.environ | env | {"REDIS_URL": settings.REDIS_URL},
        start_new_session=True,
    )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@pytest.fixture
def philosophy():
    with across_tenants():
        tenant = demo.create()
    with tenant_scope(tenant):
        yield Collection.objects.get()


def test_the_sample_survives_a_killed_worker_and_shows_every_kind_of_finding(philosophy):
    author = Author(philosophy.tenant, "user:1")
    with author.scope():
        paper = submit(author, demo.draft(), collection=philosophy)
        judged = paper.claims.exclude(verdict="")
        with cluster():
            wait_for(lambda: judged.count() >= 2, PATIENCE_S)
        before = list(judged.values("pk", "verdict", "confidence"))
        assert 2 <= len(before) < paper.claims.count()

        Paper.objects.update(touched_at=timezone.now() - timedelta(minutes=1))
        schedules.sync({"referee.tasks.sweep": schedules.declared()["referee.tasks.sweep"]})
        with cluster():
            wait_for(Paper.objects.filter(stage="done").exists, PATIENCE_S)
        report = Report(Paper.objects.get())

        assert report.paper.stage == "done"
        assert list(judged.values("pk", "verdict", "confidence"))[: len(before)] == before
        assert report.judged == len(report.claims) == len({each.start for each in report.claims})
        assert len(report.arguments) == len({each.conclusion for each in report.arguments}) > 0
        objections = {(each.thesis, each.quotation.quote) for each in report.objections}
        assert len(report.objections) == len(objections) > 0
        assert all(each.total for each in report.counts)
        assert not Task.objects.exclude(func=Schedule.objects.get().func).exists()


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
@pytest.mark.smoke
def test_a_guest_goes_from_upload_to_report(philosophy, live_server, settings, tmp_path):
    settings.ORI_PUBLIC_URL = live_server.url
    link = link_for(Invitation.objects.create(tenant=philosophy.tenant, collection=philosophy))
    (source := tmp_path / "tunnel.txt").write_text(TUNNEL)
    text = (
        "Bentham held that pleasure is the only thing good in itself. "
        "Utilitarianism does not judge acts by their consequences. "
        "The Quillon tunnel runs under the northern estuary. "
        "Most otters prefer jazz to opera."
    )
    (draft := tmp_path / "draft.md").write_text(f"# On counting\n\n{text}")

    with cluster(), chromium() as page:
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(link)
        page.get_by_role("link", name="Check a paper").click()
        page.get_by_label("Upload your paper").set_input_files(draft)
        page.get_by_label("Sources of your own").set_input_files(source)
        page.get_by_role("button", name="Check the paper").click()
        expect(page.locator("#progress")).to_be_visible()
        expect(page.locator("#progress")).to_be_hidden(timeout=PATIENCE_S * 1000)
        verdicts = ["Supported", "Contradicted", "Supported", "Not addressed"]
        expect(page.locator(".note .badge")).to_have_text(verdicts)

        page.locator("#mark-3").click()
        expect(page.locator("#claim-3 figcaption")).to_contain_text("your source")
        page.keyboard.press("ArrowUp")
        page.keyboard.press("Enter")
        page.locator("#claim-2").get_by_role("button", name="Dispute").click()
        page.get_by_role("dialog").get_by_label("Not addressed").check()
        page.get_by_label("Why").fill("I mean the rule version.")
        page.get_by_role("button", name="Save").click()
        expect(page.locator("#claim-2 .disputed")).to_be_visible()
        page.get_by_label("Disputed").check()
        expect(page.locator(".note:visible")).to_have_count(1)
        with page.expect_download() as download:
            page.get_by_role("link", name="Markdown").click()
        assert "I mean the rule version." in download.value.path().read_text()

        page.locator("#tab-discuss").click()
        page.get_by_role("button", name="Why is claim 2 contradicted?").click()
        expect(page.locator(".reply blockquote").first).to_contain_text("consequences")

        page.get_by_role("link", name="Upload a revision").click()
        page.get_by_label("Or paste it").fill(text.replace("does not judge", "judges"))
        page.get_by_role("button", name="Check the revision").click()
        expect(page.locator(".line")).to_contain_text("now Supported")

        page.set_viewport_size({"width": 360, "height": 740})
        page.locator("#tab-report").click()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.get_by_role("button", name="Delete").click()
        expect(page.locator("#papers")).to_have_text("None yet.")
