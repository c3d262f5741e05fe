"""Two web servers and two voice workers behind a TLS proxy, with files in S3."""

import json

import pytest
import requests

from ori.ops.embedded.daemon import wait_for
from tests.browser import chromium, sign_in
from tests.calls.live_calls import answer_until, appointments, ended, texts
from tests.deployment import Deployment
from tests.standins.carrier import Carrier
from tests.standins.s3 import s3
from tests.standins.twilio_rest import TwilioRest

pytestmark = pytest.mark.slow

FIRST, SECOND = "+14165550142", "+14165550143"


@pytest.fixture(scope="module")
def twilio():
    with TwilioRest() as twilio:
        yield twilio


@pytest.fixture(scope="module")
def deployed(twilio):
    with s3() as bucket, Deployment(**twilio.environ, **bucket, ORI_VOICE_CAPACITY=2) as deployed:
        yield deployed


@pytest.fixture(autouse=True)
def trusting_the_proxy(deployed, monkeypatch):
    for variable in ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"):
        monkeypatch.setenv(variable, str(deployed.certificate))


def test_both_web_servers_answer_through_the_proxy_and_only_over_tls(deployed):
    pages = [requests.get(f"{deployed.url}/admin/login/") for _ in range(4)]
    plain = requests.get(f"http://localhost:{deployed.web_ports[0]}/admin/", allow_redirects=False)

    assert len({page.headers["X-Served-By"] for page in pages}) == 2
    assert all(page.ok and "Strict-Transport-Security" in page.headers for page in pages)
    assert all(cookie.secure for cookie in pages[0].cookies)
    assert plain.headers["Location"].startswith("https://")


def test_calls_are_shared_and_a_stopping_worker_finishes_its_own(deployed, twilio):
    deployed.rows("UPDATE tenants_tenant SET record_calls = true")
    deployed.evaluate("User.objects.create_superuser('operator', password='a long password')")
    deployed.username, deployed.password = "operator", "a long password"
    carrier = Carrier(deployed.url, twilio)
    carrier.verify = str(deployed.certificate)
    voices = [deployed.processes[name] for name in ("voice0", "voice1")]

    with carrier.dial(FIRST) as first:
        with carrier.dial(SECOND) as second:
            assert first.await_line() and second.await_line()
            assert deployed.metric("ori_voice_slots_taken") == [1, 1]
            for voice in voices:
                voice.terminate()
        answer_until(deployed, first, lambda: appointments(deployed, first))
        assert any(voice.poll() is None for voice in voices)

    assert wait_for(lambda: all(voice.poll() is not None for voice in voices), 120)
    assert wait_for(lambda: texts(twilio, FIRST), 60)
    record = ended(deployed, first)
    assert (record["disposition"], record["trouble"]) == ("booked", "")

    with chromium(ignore_https_errors=True) as page:
        sign_in(page, deployed, f"/admin/calls/call/{record['id']}/change/")
        audio = page.request.get(deployed.url + page.locator("audio").get_attribute("src"))
        assert audio.body().startswith(b"RIFF") and "X-Amz-Signature" in audio.url

    requests.get(f"{deployed.url}/calendar/a-secret-token.ics")
    # Celery announces its own shutdown without the logger.
    logged = [line for line in deployed.output.splitlines() if line and "worker: " not in line]
    lines = [json.loads(line) for line in logged]
    assert any(line.get("route", "").startswith("calendar/") for line in lines)
    for private in ("a-secret-token", "Miller", FIRST, twilio.auth_token):
        assert private not in deployed.output
