"""An integrator's first hour, with the examples in the docs run as written."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import requests
from playwright.sync_api import expect

from ori.ops.embedded.daemon import wait_for
from tests.browser import chromium, sign_in

pytestmark = pytest.mark.slow

MANUAL = Path(__file__).parents[3] / "docs/integrating.md"


def example(heading, language):
    return re.search(rf"## {heading}\n.*?```{language}\n(.*?)```", MANUAL.read_text(), re.S)[1]


def test_from_a_new_key_to_a_webhook_and_a_revoked_key(
    live_server, member, eager_tasks, httpserver, settings, tmp_path
):
    httpserver.expect_request("/ori").respond_with_data(status=204)
    settings.ORI_ALLOW_PRIVATE_URLS = True
    member.set_password("password")
    member.save()
    site = SimpleNamespace(url=live_server.url, username="member", password="password")

    with chromium() as page:
        fetched = []
        page.on("request", lambda request: fetched.append(request.url))

        def look(name):
            page.screenshot(path=tmp_path / f"{name}.png")

        def save():
            page.click("[name=_save]")
            return page.inner_text("#secret")

        sign_in(page, site, "/admin/tenants/apikey/add/")
        page.fill("[name=name]", "Job tracker")
        page.select_option("[name=appointments]", "appointments:write")
        page.select_option("[name=texts]", "texts:write")
        look("key-form")
        key = save()
        look("key")

        page.goto(site.url + "/admin/tenants/webhook/add/")
        page.fill("[name=url]", httpserver.url_for("/ori"))
        secret = save()
        page.click("text=Go on to test it")
        page.click("button:text('Send a test')")
        expect(page.get_by_text("took it: HTTP 204")).to_be_visible()
        look("webhook")

        page.goto(site.url + "/admin/tenants/apikey/")
        page.click("text=Read the API reference")
        page.click("button.authorize")
        page.fill(".auth-container input", key)
        page.click(".auth-btn-wrapper button.authorize")
        page.click(".btn-done")
        look("reference")
        page.click("[data-path='/api/v1/availability']")
        page.click("text=Try it out")
        page.click("button.execute")
        expect(page.locator(".live-responses-table")).to_contain_text("America/Toronto")

        def run(*command):
            env = os.environ | {"ORI": site.url, "KEY": key}
            return subprocess.run(
                command, env=env, check=True, capture_output=True, text=True
            ).stdout

        answers = run("bash", "-e", "-c", example("The API", "sh"))
        assert ('"status": "booked"' in answers, '"code"' in answers) == (True, False), answers
        assert "Dana Whitfield" in run(sys.executable, "-c", example("MCP", "python"))

        wait_for(lambda: len(httpserver.log) == 2, 120)
        [_, (news, _)] = httpserver.log
        assert json.loads(news.data)["data"]["appointment"]["name"] == "Dana Whitfield"
        exec(example("Webhooks", "python"), receiver := {})
        assert receiver["is_from_ori"](secret, news.headers, news.data)
        assert not receiver["is_from_ori"](secret, news.headers, news.data + b" ")

        page.goto(site.url + "/admin/tenants/webhookdelivery/")
        look("deliveries")
        page.click("text=appointment.booked")
        page.click("button:text('Send again')")
        expect(page.get_by_text("took it: HTTP 204")).to_be_visible()
        look("delivery")

        page.goto(site.url + "/admin/tenants/apikey/")
        page.click("text=Job tracker")
        page.get_by_role("link", name="Revoke").click()
        page.click("button:text('Revoke it')")
        expect(page.get_by_text("Job tracker no longer works.")).to_be_visible()
        look("keys")
        page.click("#result_list >> text=Job tracker")
        expect(page.get_by_text("Writes appointments, texts.")).to_be_visible()
        assert [url for url in fetched if not url.startswith((site.url, "data:"))] == []

    refused = requests.get(f"{site.url}/api/v1/calls", headers={"Authorization": f"Bearer {key}"})
    assert refused.status_code == 401
