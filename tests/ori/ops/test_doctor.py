import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from pytest_httpserver import HTTPServer

from calls.hooks import doctor as calls
from ori.hooks.doctor import public_url
from ori.ops import doctor
from tenants.hooks import doctor as tenants
from tenants.models import Calendar, ChatModel, TwilioAccount
from tests.stack import free_port
from tests.standins.chat import ChatServer
from tests.standins.tls_proxy import TlsProxy

LINE = "+14165550100"
TWIML_BIN = "https://fallback.example/twiml"


def statuses(findings):
    return [finding.status for finding in findings]


def only(findings, status):
    [finding] = findings
    assert finding.status == status
    assert bool(finding.fix) == (status != "ok")
    return f"{finding.detail} {finding.fix}"


def well_set(public_url):
    return {
        "voice_url": f"{public_url}/twilio/voice/#rc=2&rp=ct,rt,5xx",
        "sms_url": f"{public_url}/twilio/messages/incoming/#rc=2&rp=ct,rt,5xx",
        "status_callback": f"{public_url}/twilio/voice/status#rc=2&rp=ct,rt,5xx",
        "voice_fallback_url": TWIML_BIN,
    }


@pytest.fixture
def behind_proxy(settings, tmp_path, monkeypatch):
    """A web server that takes no WebSockets, at the public URL."""
    with HTTPServer("127.0.0.1") as web, TlsProxy(web.port, tmp_path) as proxy:
        monkeypatch.setenv("SSL_CERT_FILE", str(proxy.certificate))
        settings.ORI_PUBLIC_URL = proxy.url
        yield web


def test_the_public_url_must_be_https():
    assert "ORI_PUBLIC_URL" in only(public_url(), "fail")


def test_the_public_url_must_reach_this_ori_and_not_another(behind_proxy, client, settings, db):
    behind_proxy.expect_request("/whoami").respond_with_data(client.get("/whoami").content)
    only(public_url(), "ok")
    settings.SECRET_KEY = "another deployment's"
    assert "not as this Ori" in only(public_url(), "fail")


def test_an_untrusted_certificate_fails(behind_proxy, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "CERTIFICATE_VERIFY_FAILED" in only(public_url(), "fail")


def test_a_proxy_that_drops_websockets_fails(behind_proxy):
    assert "Upgrade" in only(calls.audio_socket(), "fail")


def test_twilio_credentials_are_tried(plumbing, twilio):
    only(tenants.twilio_account(plumbing), "ok")
    twilio.fail_next(500, 20500)
    assert "Try again" in only(tenants.twilio_account(plumbing), "fail")
    TwilioAccount.objects.create(tenant=plumbing, account_sid=twilio.account_sid, auth_token="typo")
    report = only(tenants.twilio_account(plumbing), "fail")
    assert "HTTP 401" in report
    assert "typo" not in report
    only(calls.numbers(plumbing), "fail")


def test_a_number_with_no_twilio_account_fails(plumbing):
    assert "TWILIO_ACCOUNT_SID" in only(tenants.twilio_account(plumbing), "fail")


def test_the_number_must_be_in_the_account(plumbing, twilio, settings):
    twilio.add_number(f"{LINE}1", **well_set(settings.ORI_PUBLIC_URL))
    assert "is not a number of" in only(calls.numbers(plumbing), "fail")
    twilio.add_number(LINE, **well_set(settings.ORI_PUBLIC_URL))
    only(calls.numbers(plumbing), "ok")


@pytest.mark.parametrize(
    ("fields", "status", "advice"),
    [
        ({"sms_url": ""}, "fail", "A message comes in"),
        ({"voice_url": None}, "fail", "https://ori.example/twilio/voice/#rc=2"),
        ({"voice_url": "https://old.example/twilio/voice/"}, "fail", "old.example"),
        ({"voice_url": "https://ori.example/twilio/voice"}, "fail", "A call comes in"),
        ({"voice_url": "https://ori.example/twilio/voice/"}, "warn", "will not repeat"),
        ({"voice_method": "GET"}, "fail", "HTTP POST"),
        ({"status_callback": ""}, "fail", "https://ori.example/twilio/voice/status"),
        ({"voice_fallback_url": ""}, "warn", "TwiML Bin"),
        ({"voice_fallback_url": "https://ori.example/twilio/voice/"}, "warn", "TwiML Bin"),
        ({"trunk_sid": "TK1"}, "fail", "ignores its webhooks"),
        ({"capabilities": {"voice": False, "sms": True}}, "fail", "cannot take calls"),
        ({"capabilities": {"voice": True, "sms": False}}, "warn", "cannot send texts"),
    ],
)
def test_each_fault_in_a_number_is_named(plumbing, twilio, settings, fields, status, advice):
    settings.ORI_PUBLIC_URL = "https://ori.example"
    twilio.add_number(LINE, **well_set(settings.ORI_PUBLIC_URL) | fields)
    assert advice in only(calls.numbers(plumbing), status)


def test_a_forwarding_loop_fails(plumbing):
    plumbing.forwarding_number, plumbing.on_call_numbers = "", []
    only(tenants.forwarding(plumbing), "warn")
    plumbing.forwarding_number = "+14165550177"
    only(tenants.forwarding(plumbing), "ok")
    assert statuses(tenants.set_up(plumbing)) == []
    plumbing.on_call_numbers = [LINE]
    assert "on-call" in only(tenants.set_up(plumbing), "fail")
    plumbing.transfer_number, plumbing.forwarding_number = "", plumbing.owner_number
    assert statuses(tenants.set_up(plumbing)) == ["fail", "fail"]
    assert statuses(tenants.forwarding(plumbing)) == []


def test_hours_must_leave_something_to_book(plumbing):
    only(tenants.hours(plumbing), "ok")
    plumbing.job_minutes = 720
    assert "No time is free" in only(tenants.hours(plumbing), "fail")
    plumbing.openinghours_set.all().delete()
    assert "no opening hours" in only(tenants.set_up(plumbing), "fail")


def test_calendars_are_read(plumbing, settings):
    settings.ORI_ALLOW_PRIVATE_URLS = True
    with HTTPServer("127.0.0.1") as web:
        empty = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nEND:VCALENDAR\r\n"
        web.expect_oneshot_request("/private-token").respond_with_data(empty)
        technician, link = plumbing.technician_set.first(), web.url_for("/private-token")
        Calendar.objects.create(tenant=plumbing, technician=technician, kind="ics", secret=link)
        only(tenants.calendars(plumbing), "ok")
        assert "private-token" not in only(tenants.calendars(plumbing), "fail")


def test_a_spent_budget_is_a_warning(plumbing):
    assert statuses(tenants.budget(plumbing)) == []
    plumbing.daily_budget = 0
    only(tenants.budget(plumbing), "warn")


def test_each_chat_model_is_asked_even_behind_a_working_one(plumbing, settings):
    settings.ORI_ALLOW_PRIVATE_URLS = True
    with ChatServer({"ready": True}, key="sk-right") as server:
        for key in ("sk-right", "sk-wrong"):
            ChatModel.objects.create(tenant=plumbing, url=server.url, model="small", key=key)
        primary, standby = tenants.chat_models(plumbing)
    assert "answered in" in primary.detail
    assert "refused the key" in only([standby], "fail")
    assert "sk-" not in standby.detail


def test_demo_data_is_left_out_once_there_is_a_real_business(plumbing, rival):
    assert tenants.chosen(None) == [rival]
    assert tenants.chosen(plumbing.slug) == [plumbing]
    assert "demo-plumbing" in only(tenants.business_exists("demo-plumber"), "fail")


def test_a_check_that_breaks_is_a_failure_and_quotes_nothing():
    def broken():
        yield doctor.ok("So far, so good.")
        raise KeyError("sk-secret")

    first, last = doctor.run("broken", broken())
    assert (first.check, last.check) == ("broken", "broken")
    assert "sk-secret" not in only([last], "fail")


def test_the_command_fails_and_says_why_when_nothing_is_running(plumbing, settings, monkeypatch):
    settings.ORI_PORT = free_port()
    monkeypatch.setattr(calls, "models", lambda voices: iter([]))  # They would be downloaded.
    output = StringIO()
    with pytest.raises(CommandError, match="not ready"):
        call_command("doctor", "--json", stdout=output)
    findings = [json.loads(line) for line in output.getvalue().splitlines()]
    failed = {each["check"]: each for each in findings if each["status"] == "fail"}
    assert set(failed) == {"services", "text-worker", "scheduler", "public-url", "twilio"}
    assert failed["twilio"]["tenant"] == "demo-plumbing"
    assert all(each["fix"] for each in failed.values())


@pytest.mark.slow
def test_a_real_deployment_behind_tls_passes(start_stack, twilio, tmp_path):
    port = free_port()
    with TlsProxy(port, tmp_path) as proxy:
        twilio.add_number(LINE, **well_set(proxy.url))
        stack = start_stack(ORI_PORT=port, ORI_PUBLIC_URL=proxy.url, **twilio.environ)
        stack.env["SSL_CERT_FILE"] = str(proxy.certificate)
        examined = stack.run("doctor", "--tenant=demo-plumbing")
    assert "reaches this Ori" in examined.stdout
    assert "WebSockets get through" in examined.stdout
