from io import BytesIO

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from calls.hooks import demo
from calls.loads.rounds import objection_to
from calls.models import Award, Call, Load, Negotiation, Transporter
from calls.studio import own_calls
from calls.studio.panels import live_update
from calls.studio.tickets import read_ticket
from outreach.models import Consent, Suppression
from tenants.models import Membership, Tenant
from tenants.scope import across_tenants
from tests.calls.loads.talking import NOON

pytestmark = pytest.mark.usefixtures("operator")

LOADS = """Loads for March
Origin;Destination;Vehicle type;Weight (MT);Material;Date;Max rate
Agra;Kota;22 ft open;9,5;glass;25/03/2037;"21,000"
Agra;Kota;22 ft open;9,5;glass;25/03/2037;"21,000"
Agra;Kota;22 ft open;heavy;glass;26/03/2037;
"""


def url(name, *args):
    return reverse(f"admin:calls_{name}", args=args)


def upload(client, model, tenant, text):
    file = SimpleUploadedFile("list.csv", text.encode())
    form = {"tenant": tenant.pk, "file": file}
    return client.post(url(f"{model}_import_file"), form, follow=True).text


def test_an_import_names_bad_lines_and_can_be_repeated(client, shipper):
    page = upload(client, "load", shipper, LOADS)
    assert "Added 2." in page and "Line 5: &quot;heavy&quot;" in page
    assert "Added 1. Already here: 2." in upload(
        client, "load", shipper, LOADS.replace("heavy", "8")
    )
    assert Load.objects.filter(origin="Agra", ceiling=21_000, tonnes=9.5).count() == 2
    assert "cannot be imported" in upload(client, "pastrate", shipper, "a,b\n1,2\n")


def test_only_a_yes_in_the_file_is_consent(client, shipper):
    rows = (
        "Name,Mobile,Consent\nA,9876543210,Yes\nB,9876543211,\nC,9876543212,no\nD,9876543213,asked"
    )
    assert "Added 3." in upload(client, "transporter", shipper, rows)
    imported = Transporter.objects.filter(phone__startswith="+91")
    assert [each.name for each in imported if not objection_to(each, NOON)] == ["A"]


def test_a_transporter_is_added_with_their_consent(client):
    form = {"name": "Dhillon", "phone": "98765 43219", "evidence": "Signed form"}
    assert client.post(url("transporter_add"), form).status_code == 302
    assert objection_to(Transporter.objects.get(phone="+919876543219"), NOON) == ""


def test_an_imported_refusal_beats_consent_in_any_row(client, shipper):
    rows = "Name,Phone,Consent,Do not call\nGill,9876501234,yes,\nGill,9876501234,yes,TRUE"
    upload(client, "transporter", shipper, rows)
    assert Suppression.objects.get().number == "+919876501234"
    assert not Consent.objects.filter(number="+919876501234").exists()


def test_a_round_is_started_by_post_and_fixes_the_load(client, load, transporters):
    assert "Arora" in client.get(url("load_start_round", load.pk)).text
    assert not Negotiation.objects.exists()
    client.post(url("load_start_round", load.pk), {"transporters": [transporters[0].pk]})
    assert Negotiation.objects.get().in_round
    client.post(url("load_change", load.pk), {"ceiling": 99_000, "reference": "R7"})
    load.refresh_from_db()
    assert (load.ceiling, load.reference) == (45_000, "R7")


def test_an_unconfirmed_rate_is_awarded_only_on_a_persons_word(client, phone, load):
    quote = phone.pick_up().talk().call.negotiation
    page = client.get(url("load_change", load.pk)).text
    assert all(
        each in page for each in ["₹42,000", "₹44,100", "₹900", "50%", "Included", "Extra 5%"]
    )
    assert "have not confirmed" in client.post(url("load_award", quote.pk), {"rupees": 4200}).text
    for _ in range(2):
        page = client.post(url("load_award", quote.pk), {"rupees": 42_000}, follow=True).text
    assert "already been awarded" in page and Award.objects.get().awarded_by == "operator"
    for name in ["load_changelist", "call_changelist", "pastrate_changelist"]:
        assert "₹42,000" in client.get(url(name)).text


def test_users_text_stays_text_in_the_spreadsheet(client, phone, load):
    phone.pick_up().talk()
    Transporter.objects.filter(name="Arora").update(name='=HYPERLINK("x")\x07')
    download = client.get(url("load_export", load.pk))
    heads, cells = openpyxl.load_workbook(BytesIO(download.getvalue())).active.rows
    row = {head.value: cell for head, cell in zip(heads, cells, strict=True)}
    assert (row["Transporter"].value, row["Transporter"].data_type) == ('=HYPERLINK("x")', "s")
    figures = [
        row[name].value for name in ["Phone", "Per trip (₹)", "Saving (₹)", "Advance", "GST"]
    ]
    assert figures == ["+919876543210", 42_000, 900, "50%", "Extra 5%"]


def test_a_viewer_looks_and_an_outsider_does_not(client, phone, load, rival):
    quote = phone.pick_up().talk().call.negotiation
    looks = [url(f"load_{name}", load.pk) for name in ["quotes", "export"]]
    acts = [url(f"load_{name}", load.pk) for name in ["start_round", "stop_round", "call_off"]]
    acts += [url("load_award", quote.pk), reverse("studio:freight-dial", args=[load.pk])]
    Membership.objects.update(role=Membership.Role.VIEWER)
    assert {client.get(each).status_code for each in looks} == {200}
    assert {client.post(each, {"rupees": 42_000}).status_code for each in acts} == {403}
    with across_tenants():
        Membership.objects.update(tenant=rival, role=Membership.Role.OWNER)
    assert {client.post(each).status_code for each in looks + acts} <= {403, 404}


def play(client, load, *lines, **form):
    token = client.post(reverse("studio:freight-dial", args=[load.pk]), form).json()["token"]
    call = own_calls.place_call(read_ticket(token), Call.Channel.TYPED)
    own_calls.greet(call)
    for line in lines:
        own_calls.type_line(call, line)
    return call


def test_the_studio_shows_decision_latency_and_verdict_and_keeps_a_demo_quote(client, load):
    assert "Play the transporter" in client.get(reverse("studio:freight")).text
    form = {"transporter": Transporter.objects.first().pk, "lying_model": "on"}
    call = play(client, load, "Haan gaadi hai", "50 hazaar", "Nahi", **form)
    transcript = live_update(call)["panels"]["transcript"]
    assert all(
        each in transcript for each in [" ms<", "written line", "gate passed", "gate refused"]
    )
    assert Negotiation.objects.get().per_trip == 50_000


def test_a_real_business_only_rehearses_in_the_studio(client, load, transporters):
    Tenant.objects.update(is_demo=False)
    dial = reverse("studio:freight-dial", args=[load.pk])
    assert client.post(dial, {"transporter": transporters[0].pk}).status_code == 400
    assert play(client, load, "Dobara phone mat karna").disposition == "do_not_call"
    assert not Negotiation.objects.exists() and not Suppression.objects.exists()


def test_the_demo_can_be_made_again(shipper):
    with across_tenants():
        demo.freight()
    assert (Load.objects.count(), Transporter.objects.count()) == (2, 3)
