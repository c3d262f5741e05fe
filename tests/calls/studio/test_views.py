import pytest
from django.core.management import call_command

from calls.studio.own_calls import place_call
from calls.studio.tickets import Ticket, read_ticket
from tenants.models import Membership

DIAL = "/studio/demo-plumbing/dial/"


@pytest.fixture
def signed_in(client, member):
    def signed_in(role="owner"):
        Membership.objects.update(role=role)
        client.force_login(member)
        return client

    return signed_in


def test_a_visitor_must_sign_in(client, plumbing):
    assert client.get("/studio/").url == "/admin/login/?next=/studio/"
    assert client.post(DIAL).url.startswith("/admin/login/")


def test_a_member_reaches_only_their_own_business(signed_in, rival):
    page = signed_in().get("/studio/").text

    assert "Demo Plumbing" in page
    assert "Rival" not in page
    assert signed_in().get("/studio/?business=rival").status_code == 404
    assert signed_in().post("/studio/rival/dial/").status_code == 404


def test_staff_choose_between_businesses(client, staff, plumbing, rival):
    client.force_login(staff)
    response = client.get("/studio/?business=rival")
    assert response.context["tenant"] == rival
    assert response.context["businesses"] == [plumbing, rival]


def test_with_no_business_the_page_says_what_to_do(client, staff):
    client.force_login(staff)
    assert "ori demo" in client.get("/studio/").text


def test_the_unsent_notice_goes_once_twilio_is_set(signed_in, settings):
    assert "unsent" in signed_in().get("/studio/").text
    settings.TWILIO_ACCOUNT_SID, settings.TWILIO_AUTH_TOKEN = "AC" + "0" * 32, "token"
    assert "unsent" not in signed_in().get("/studio/").text


def test_a_viewer_cannot_place_calls(signed_in):
    assert 'id="call"' not in signed_in("viewer").get("/studio/").text
    assert signed_in("viewer").post(DIAL).status_code == 403


@pytest.mark.parametrize(
    ("role", "typed", "number"),
    [
        ("agent", "+1 416 555 0142", "+14165550142"),
        ("agent", "(647) 555-0199", "+16475550199"),
        ("agent", "  ", ""),
        ("owner", "416.555.0200", "+14165550200"),
    ],
)
def test_the_token_names_the_business_and_caller(signed_in, member, plumbing, role, typed, number):
    response = signed_in(role).post(DIAL, {"caller_number": typed, "lying_model": "on"})
    assert read_ticket(response.json()["token"]) == Ticket(plumbing.pk, member.pk, number, True)


@pytest.mark.parametrize(
    ("role", "typed", "reason"),
    [
        ("agent", "416 555 0200", "only an owner"),
        ("owner", "555 0142", "Enter a full number"),
        ("owner", "anonymous", "Enter a full number"),
    ],
)
def test_other_caller_ids_are_refused(signed_in, role, typed, reason):
    response = signed_in(role).post(DIAL, {"caller_number": typed})
    assert response.status_code == 400
    assert reason in response.json()["error"]


@pytest.mark.parametrize(("role", "status"), [("owner", 200), ("agent", 400)])
def test_only_an_owner_may_make_a_real_call(signed_in, role, status):
    assert ("Real call" in signed_in(role).get("/studio/").text) == (role == "owner")
    assert signed_in(role).post(DIAL, {"is_real": "on"}).status_code == status


@pytest.mark.parametrize(("switch", "is_test"), [({}, True), ({"is_real": "on"}, False)])
def test_a_call_is_a_test_unless_the_switch_is_on(signed_in, switch, is_test):
    ticket = read_ticket(signed_in().post(DIAL, switch).json()["token"])
    assert place_call(ticket, "typed").is_test == is_test


def test_a_new_installation_opens_on_the_demo_plumber(client, staff):
    call_command("demo", verbosity=0)
    client.force_login(staff)
    assert client.get("/studio/").context["tenant"].slug == "demo-plumbing"
