import pytest

from calls.hooks import doctor
from calls.numbers import account
from outreach.models import TextingSetup
from tests.ori.ops.test_doctor import only, well_set

ORI = "https://ori.example"
TEXTS = f"{ORI}/twilio/messages/incoming/#rc=2&rp=ct,rt,5xx"


@pytest.mark.parametrize(
    ("fields", "status", "words"),
    [
        ({}, "fail", "drops its incoming texts"),
        ({"inbound_request_url": "https://crm.example/sms"}, "fail", "crm.example"),
        ({"inbound_request_url": TEXTS}, "ok", ""),
        ({"use_inbound_webhook_on_number": True}, "ok", ""),
    ],
)
def test_a_messaging_service_can_keep_texts_from_ori(plumbing, twilio, line, fields, status, words):
    for _ in range(60):
        twilio.products.add_service("+14165550199")
    twilio.products.add_service(plumbing.line, **fields)
    assert words in only(doctor.numbers(plumbing), status)


def test_what_cannot_be_checked_is_not_called_well(plumbing, twilio, line):
    twilio.products.down = {"/v1/Services", "/v1/Webhooks"}
    assert "Messaging Services" in only(doctor.numbers(plumbing), "warn")
    assert "Webhook Rules" in only(doctor.account_settings(plumbing), "warn")


def test_a_whatsapp_sender_has_a_webhook_of_its_own(plumbing, twilio, line):
    sender = twilio.products.add_sender(plumbing.line)
    assert "A WhatsApp message comes in" in only(doctor.numbers(plumbing), "fail")
    sender["webhook"]["callback_url"] = TEXTS
    only(doctor.numbers(plumbing), "ok")
    sender["status"] = "OFFLINE"
    assert "offline" in only(doctor.numbers(plumbing), "fail")
    TextingSetup.objects.create(tenant=plumbing, whatsapp_number="+14165550177")
    assert "+14165550177 is not among" in only(doctor.numbers(plumbing), "warn")


@pytest.mark.parametrize(
    ("history", "status", "words"),
    [
        ([], "fail", "is not verified"),
        (["IN_REVIEW"], "fail", "still being verified"),
        (["TWILIO_REJECTED"], "fail", "30032"),
        (["TWILIO_REJECTED", "TWILIO_APPROVED"], "ok", ""),
    ],
)
def test_a_toll_free_number_must_be_verified(plumbing, twilio, history, status, words):
    plumbing.number_set.update(e164="+18885550100")
    number = twilio.add_number("+18885550100", **well_set(ORI))
    twilio.products.add_verification(twilio.add_number("+18885550101"), "TWILIO_APPROVED")
    for each in history:
        twilio.products.add_verification(number, each)
    assert words in only(doctor.numbers(plumbing), status)


@pytest.mark.parametrize(
    ("rules", "fails"),
    [
        ([("DEFAULT", None, True)], True),
        ([("DEFAULT", None, False)], False),
        ([("PREFIX_MATCH", "https://crm.example/", True)], False),
        ([("DEFAULT", None, True), ("PREFIX_MATCH", f"{ORI}/twilio/", False)], False),
        (
            [("PREFIX_MATCH", f"{ORI}/", False), ("PREFIX_MATCH", f"{ORI}/twilio/voice/", True)],
            True,
        ),
        ([("PREFIX_MATCH", f"{ORI}/", False), ("EXACT_MATCH", f"{ORI}/twilio/voice", True)], True),
    ],
)
def test_a_webhook_rule_that_signs_with_another_key_fails(plumbing, twilio, rules, fails):
    for match_type, url, own_key in rules:
        twilio.products.add_rule(match_type, url, own_key=own_key)
    found = list(doctor.account_settings(plumbing))
    assert "shared key" in only(found, "fail") if fails else found == []


@pytest.mark.parametrize(
    ("body", "submitted", "words"),
    [
        ("{{1}}", True, "begins or ends"),
        ("An update from the plumber on the visit that you booked: {{1}}", True, "begins or ends"),
        ("Hello. {{1}} Thanks.", False, "says so little"),
        ("Hello {{1}}, your visit is on {{2}}.", True, "no other placeholder"),
        (account.EXAMPLE.format(business="Acme"), False, "unsubmitted"),
    ],
)
def test_a_template_that_whatsapp_will_not_deliver_fails(plumbing, twilio, body, submitted, words):
    template = twilio.products.add_template(body, submitted=submitted)
    TextingSetup.objects.create(tenant=plumbing, late_template=template["sid"])
    assert words in only(doctor.account_settings(plumbing), "fail")


def test_the_suggested_template_passes_and_a_button_needs_its_id(plumbing, twilio):
    late = twilio.products.add_template(account.EXAMPLE.format(business=plumbing.name))
    button = twilio.products.add_template("{{1}}", buttons=["person"], submitted=False)
    TextingSetup.objects.create(
        tenant=plumbing, late_template=late["sid"], button_template=button["sid"]
    )
    assert list(doctor.account_settings(plumbing)) == []
    button["types"]["twilio/quick-reply"]["actions"][0]["id"] = "human"
    assert "“person”" in only(doctor.account_settings(plumbing), "fail")
    twilio.products.templates.remove(button)
    assert "not in this account" in only(doctor.account_settings(plumbing), "fail")
