from copy import deepcopy
from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client
from django.urls import reverse
from lxml import etree

from calls.hooks import doctor
from calls.numbers import fallback
from outreach.models import TextingSetup
from tenants.models import Change, Membership, Number, TwilioAccount
from tenants.scope import across_tenants
from tests.ori.ops.test_doctor import TWIML_BIN, only
from tests.standins.twilio_rest import TwilioRest
from tests.tenants.diary import race

NEW = "+14165550155"


@pytest.fixture
def press(plumbing, member):
    def press(verb, *, user=member, **fields):
        client = Client()
        client.force_login(user)
        url = reverse("admin:phone_line", query={"business": plumbing.slug})
        return client.post(url, {"verb": verb, **fields})

    return press


@pytest.fixture
def own(plumbing, twilio):
    """The stand-in, as the plumber's own account. The plumber has no number yet."""
    plumbing.number_set.all().delete()
    TwilioAccount.objects.create(
        tenant=plumbing, account_sid=twilio.account_sid, auth_token=twilio.auth_token
    )
    return twilio


def agree(press, verb, number=NEW):
    """Read the plan. Returns the page, and a function that presses its button."""
    page = press(verb, number=number)
    return page, lambda: press(verb, number=number, seal=page.context["plan"].seal)


def purchases(twilio):
    return [x for x in twilio.requests if (x.method, x.sid) == ("POST", None)]


def test_an_account_is_saved_only_if_twilio_accepts_it(press, twilio):
    sid = twilio.account_sid
    refused = press("account", account_sid=sid, auth_token="a-typo")
    assert "does not accept" in refused.text and "a-typo" not in refused.text
    assert "An API key" in press("account", account_sid="SK" + sid[2:], auth_token="x").text
    assert "Copy it whole" in press("account", account_sid=sid, auth_token="é☃").text
    assert not TwilioAccount.objects.exists()
    press("account", account_sid=f" {sid}\n", auth_token=f"{twilio.auth_token} ")
    assert TwilioAccount.objects.get().auth_token == twilio.auth_token
    assert twilio.auth_token not in Change.objects.get().what


def test_an_account_that_would_cut_off_a_working_number_is_refused(
    plumbing, press, twilio, settings
):
    plumbing.number_set.update(e164="+14162220000")
    with TwilioRest("AC" + "2" * 32, "theirs") as theirs:
        settings.TWILIO_API_URL = theirs.url
        given = {"account_sid": theirs.account_sid, "auth_token": "theirs"}
        assert "calls would stop" in press("account", **given).text
        theirs.add_number("+14162220000")
        assert press("account", **given).status_code == 302


def test_a_number_is_changed_only_as_shown_and_then_passes_the_doctor(plumbing, press, own):
    for n in range(60):
        own.add_number(f"+1416222{n:04}")
    number = own.add_number(NEW, voice_url="https://old.example/voice", trunk_sid="TK1")
    own.products.add_service(NEW, "+14162220001")
    own.products.add_sender(NEW)["webhook"]["status_callback_url"] = "https://old.example/status"
    assert NEW in press("list").text
    before = deepcopy((number, own.products.services, own.products.senders))

    page, go_ahead = agree(press, "use")
    for shown in ("https://old.example/voice", "TK1", "Messaging Service", "+14162220001"):
        assert shown in page.text
    assert f"rings {plumbing.transfer_target}" in page.text and "costs money" not in page.text
    assert (number, own.products.services, own.products.senders) == before and not plumbing.line

    assert go_ahead().status_code == 302
    only(doctor.numbers(plumbing), "ok")
    assert own.products.senders[0]["webhook"]["status_callback_url"] == "https://old.example/status"
    assert "old.example/voice" in Change.objects.get().what
    assert "nothing for Ori to change" in press("use", number=NEW).text


def test_nothing_is_done_if_twilio_has_changed_since_the_plan_was_shown(plumbing, press, own):
    number = own.add_number(NEW)
    _, go_ahead = agree(press, "use")
    number["voice_url"] = "https://in-use.example/"
    assert "Something has changed" in go_ahead().text
    own.for_sale = ["+14165550156"]
    _, buy = agree(press, "buy", "+14165550156")
    own.products.price = "9.00"
    assert "9.00 USD a month" in buy().text
    assert not plumbing.line and all(seen.method == "GET" for seen in own.requests)


def test_a_change_that_fails_part_way_can_be_finished(plumbing, press, own):
    own.add_number(NEW)
    _, go_ahead = agree(press, "use")
    own.on_accept = lambda seen: own.fail_next(500, 20500)
    assert "Try again" in go_ahead().text
    own.on_accept = lambda seen: None
    agree(press, "use")[1]()
    only(doctor.numbers(plumbing), "ok")


def test_a_purchase_shows_its_price_and_a_reload_buys_nothing_more(plumbing, press, own):
    own.for_sale = [NEW, "+16475550155"]
    offers = press("search", area_code="416").text
    assert NEW in offers and "+16475550155" not in offers
    page, buy = agree(press, "buy")
    assert "This costs money: 1.15 USD a month" in page.text and not purchases(own)
    assert [buy().status_code, buy().status_code] == [302, 302]
    assert len(purchases(own)) == 1 and plumbing.line == NEW
    only(doctor.numbers(plumbing), "ok")


@pytest.mark.django_db(transaction=True)
def test_a_double_click_buys_once(plumbing, press, own):
    own.for_sale = [NEW]
    _, buy = agree(press, "buy")
    assert 302 in race(plumbing, 4, lambda n: buy().status_code)
    assert len(own.numbers) == Number.objects.count() == 1


def test_a_purchase_whose_answer_is_lost_is_found_in_the_account(plumbing, press, own, monkeypatch):
    monkeypatch.setattr("ori.net.twilio.TIMEOUT_S", 2)
    own.for_sale = [NEW]
    _, buy = agree(press, "buy")
    own.on_accept = lambda seen: own.numbers or own.hang_next()
    assert buy().status_code == 302
    assert len(purchases(own)) == 1 and plumbing.line == NEW


def test_a_number_that_was_sold_meanwhile_is_not_added(plumbing, press, own):
    own.products.down = {"/v1/PhoneNumbers"}
    page, buy = agree(press, "buy")
    assert "This costs money" in page.text and "did not give the price" in page.text
    assert "nothing was bought" in buy().text and not plumbing.line


def test_choosing_never_buys(press, own):
    own.for_sale = [NEW]
    seal = press("buy", number=NEW).context["plan"].seal
    assert "is not a number of" in press("use", number=NEW, seal=seal).text
    assert not purchases(own)


@pytest.mark.parametrize("verb", ["use", "buy"])
def test_another_businesss_number_or_sender_cannot_be_taken(plumbing, rival, press, own, verb):
    own.add_number("+16045550100")
    own.add_number(NEW)
    _, go_ahead = agree(press, verb)
    with across_tenants():
        TextingSetup.objects.create(tenant=rival, whatsapp_number=NEW)
    assert "+16045550100" not in press("list").text
    for page in (press(verb, number="+16045550100"), go_ahead()):
        assert "Another business" in page.text and rival.name not in page.text
    assert not plumbing.line and all(seen.method == "GET" for seen in own.requests)


@pytest.mark.parametrize("role", ["agent", "viewer"])
def test_only_owners_may(press, own, role):
    Membership.objects.update(role=role)
    for verb in ("account", "list", "search", "use", "buy"):
        assert press(verb, number=NEW).status_code == 403
    assert own.requests == []


def test_only_staff_may_use_the_deployments_account(press, twilio, staff):
    twilio.add_number(NEW)
    for verb in ("list", "search", "use", "buy"):
        page = press(verb, number=NEW).text
        assert "account first" in page and twilio.account_sid not in page
    assert twilio.requests == [] and NEW in press("list", user=staff).text


def test_no_number_is_pointed_at_an_address_that_twilio_cannot_reach(press, own, settings):
    settings.ORI_PUBLIC_URL = "http://localhost:8000"
    own.add_number(NEW)
    assert "https address" in press("use", number=NEW).context["refusal"]


def test_the_owners_own_fallback_is_kept_and_oris_follows_the_transfer_number(plumbing, press, own):
    number = own.add_number(NEW, voice_fallback_url=TWIML_BIN)
    agree(press, "use")[1]()
    assert number["voice_fallback_url"] == TWIML_BIN
    number["voice_fallback_url"] = fallback.url(plumbing)
    plumbing.transfer_number = "+14165550166"
    plumbing.save()
    assert "older than" in only(doctor.numbers(plumbing), "warn")
    agree(press, "use")[1]()
    assert "4165550166" in number["voice_fallback_url"]


def test_the_fallback_takes_a_message_and_never_rings_the_line_that_forwards(plumbing):
    def given(url, name):
        return parse_qs(urlsplit(url).query)[name][0]

    plumbing.name = "Tom & <Jerry>"
    forward = fallback.url(plumbing)
    assert given(forward, "PhoneNumber") == plumbing.transfer_target
    say, record = etree.fromstring(given(given(forward, "FailUrl"), "Twiml"))
    assert plumbing.name in say.text and "<Hangup" in given(record.get("action"), "Twiml")
    plumbing.forwarding_number = plumbing.transfer_target
    assert "<Record" in given(fallback.url(plumbing), "Twiml")
