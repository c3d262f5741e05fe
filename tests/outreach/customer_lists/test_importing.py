import json
import random
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import transaction

from outreach.compliance.consent import opt_out
from outreach.customer_lists.importing import DETAILS, Plan, import_customers
from outreach.customer_lists.reading import CustomerList, Entry, read_customers
from outreach.models import Consent, Message, Suppression
from tenants.customers.contacts import find_contact, remember_contact
from tenants.models import Change, Contact, Identity, Membership
from tenants.scope import tenant_scope
from tests.calls.conversation.test_turns import ring, say
from tests.outreach.customer_lists.test_reading import EXPORTS, HOME, MOBILE
from tests.tenants.diary import NOW

PAGE = "/admin/tenants/contact/import/"
DOUBTFUL = "Name,Phone,SMS consent\nDana,4165550161,no\n<b>Omar</b>,4165550162,yes\nLee,12,yes\n"


def load(tenant, text):
    listed = read_customers(text.encode(), region="CA")
    return import_customers(tenant, listed, {}, source="list.csv", now=NOW)


def results(plan):
    return [each.result for each in plan.verdicts]


def on_file():
    models = (Contact, Identity, Suppression, Consent, Message)
    return [list(model.objects.order_by("pk").values()) for model in models]


def opted_out():
    return set(Suppression.objects.values_list("number", flat=True))


def random_list(dice):
    """Few names and numbers, so that rows collide in every way."""
    entries = [
        Entry(
            line,
            name=dice.choice(["", "Dana", "Dana Okafor", "DANA OKAFOR", "Dana Reyes", "Omar"]),
            company=dice.choice(["", "", "Birch"]),
            numbers=dice.sample([f"+1416555016{n}" for n in range(6)], dice.randrange(3)),
            email=dice.choice(["", "a@x.example", "b@x.example"]),
            address=dice.choice(["", "1 Elm Street", "2 Oak Road"]),
            refusals=dice.choice([{}] * 7 + [{"DNC": "yes"}]),
        )
        for line in range(2, dice.randrange(3, 10))
    ]
    return CustomerList(
        [x for x in entries if x.numbers or (x.name and (x.email or x.address))], []
    )


def test_an_import_does_as_previewed_only_adds_and_is_safe_to_repeat(plumbing):
    def run(listed):
        return import_customers(plumbing, listed, {}, source="list.csv", now=NOW)

    for seed in range(150):
        dice = random.Random(seed)
        with transaction.atomic():
            run(random_list(dice))
            before, listed = on_file(), random_list(dice)
            preview = Plan(plumbing, listed)
            assert on_file() == before
            assert run(listed).verdicts == preview.verdicts, seed

            after = on_file()
            for old, new in zip(before[0], after[0], strict=False):
                assert all(old[name] in ("", new[name]) for name in DETAILS), seed
            assert after[1][: len(before[1])] == before[1] and after[3:] == [[], []]
            assert {n for x in listed.entries if x.refusals for n in x.numbers} <= opted_out()
            assert not Plan(plumbing, listed).changes_anything, seed
            run(listed)
            assert on_file() == after, seed
            transaction.set_rollback(True)


def test_what_is_on_file_is_kept_and_the_difference_is_shown(plumbing):
    remember_contact(plumbing, caller_number=MOBILE, name="Dana", phone="", address="9 Alder Lane")
    [verdict] = load(plumbing, EXPORTS["jobber"]).verdicts
    dana = Contact.objects.get()
    assert (dana.name, dana.address, dana.email) == ("Dana", "9 Alder Lane", "dana@birch.example")
    assert verdict.result == "completed" and "Keeps the address “9 Alder Lane”." in verdict.remarks
    assert find_contact(plumbing, HOME) == dana and dana.notes == "Company: Birch Roofing"


@pytest.mark.parametrize("is_known", [False, True])
def test_someone_who_rings_during_an_import_keeps_what_they_said(plumbing, monkeypatch, is_known):
    def rings(address):
        remember_contact(plumbing, caller_number=MOBILE, name="Dana", phone="", address=address)

    if is_known:
        rings("")
    save = Plan.save
    monkeypatch.setattr(Plan, "save", lambda plan: rings("9 Alder Lane") or save(plan))
    load(plumbing, EXPORTS["google"])
    assert Contact.objects.get() == find_contact(plumbing, HOME)
    assert Contact.objects.get().address == "9 Alder Lane"


def test_a_household_shares_a_line_without_becoming_one_person(plumbing):
    rows = "Dana,4165550161,4165550162\nOmar,4165550163,4165550162\nLee,,4165550162"
    assert results(load(plumbing, f"Name,Mobile,Home phone\n{rows}")) == ["new", "new", "skipped"]
    assert [find_contact(plumbing, x).name for x in (HOME, "+14165550163")] == ["Dana", "Omar"]


def test_a_caller_who_gave_a_customers_name_and_email_does_not_get_their_address(plumbing):
    stranger = remember_contact(
        plumbing, caller_number="+16475550100", name="Dana Okafor", phone=MOBILE, address=""
    )
    Contact.objects.update(email="dana@birch.example")
    assert results(load(plumbing, EXPORTS["google"])) == ["new"]
    assert Contact.objects.get(pk=stranger.pk).address == ""


def test_no_consent_is_given_and_no_opt_out_is_lifted(plumbing):
    opt_out(plumbing, HOME, reason="They wrote STOP", now=NOW)
    header = "Name,Phone,Consent,Consent evidence,Unsubscribed,Do not text"
    rows = f"{'D' * 201},4165550161,yes,Form,FALSE,TRUE\nOmar,4165550162,yes,Form,FALSE,FALSE"
    assert results(load(plumbing, f"{header}\n{rows}")) == ["skipped", "new"]
    assert opted_out() == {MOBILE, HOME} and not Consent.objects.exists()


def test_another_businesss_customers_are_not_matched(plumbing, rival):
    with tenant_scope(rival):
        load(rival, EXPORTS["google"])
    assert results(load(plumbing, EXPORTS["google"])) == ["new"]


@pytest.mark.parametrize("number", [MOBILE, HOME])
def test_an_imported_customer_is_greeted_and_offered_their_street(plumbing, number):
    load(plumbing, EXPORTS["outlook"])
    call = ring(plumbing, number)
    assert "Welcome back, Dana." in call.turns.get().said
    offer = say(call, "My sink is leaking").text
    assert "Maple Avenue" in offer
    assert not any(secret in offer.lower() for secret in ("42", "forty", "unit", "m4c"))
    say(call, "Yes")
    assert all(part in call.result["address"] for part in ("42 Maple Avenue", "4,", "Toronto"))


@pytest.fixture
def preview(client, member):
    def preview(text=DOUBTFUL):
        client.force_login(member)
        return client.post(PAGE, {"file": SimpleUploadedFile("list.csv", text.encode())})

    return preview


def test_the_console_previews_asks_and_then_imports(client, preview):
    page = preview()
    assert "2 new, 1 skipped." in page.text and "not a full phone number" in page.text
    assert "<b>Omar" not in page.text
    form = {"upload": page.context["upload"], "verb": "import"}
    assert "Choose one." in client.post(PAGE, form).text
    assert "2,new,Dana,'+14165550161" in client.post(PAGE, form | {"verb": "download"}).text
    assert on_file() == [[]] * 5

    assert "1 not to be texted" in client.post(PAGE, form | {"column-0": "obey"}, follow=True).text
    assert Contact.objects.count() == 2 and opted_out() == {MOBILE}
    assert Change.objects.get().what.startswith("Imported customers: 2 new")
    assert "expired" in client.post(PAGE, form, follow=True).text


def test_a_bad_file_or_a_cancelled_preview_saves_nothing(client, preview):
    assert "Nothing was imported: its header" in preview("From,To\na,b").text
    form = {"upload": preview().context["upload"], "column-0": "obey"}
    client.post(PAGE, form | {"verb": "cancel"})
    client.post(PAGE, form | {"verb": "import"})
    assert on_file() == [[]] * 5


def test_a_preview_is_its_makers_and_a_viewer_has_none(client, preview, staff, plumbing):
    form = {"upload": preview().context["upload"], "verb": "import", "column-0": "ignore"}
    Membership.objects.update(role="viewer")
    assert client.post(PAGE, form).status_code == preview().status_code == 403
    client.force_login(staff)
    client.post(PAGE, form | {"tenant": plumbing.pk})
    assert not Contact.objects.exists()


def test_the_command_asks_previews_and_imports(plumbing, tmp_path):
    (file := tmp_path / "list.csv").write_text(DOUBTFUL)

    def run(*flags, error="skipped"):
        out = StringIO()
        with pytest.raises(CommandError, match=error):
            call_command("import_customers", file, "--tenant", plumbing.slug, *flags, stdout=out)
        return out.getvalue()

    run(error='"SMS consent" may mean')
    assert "line 2: new, Dana" in run("--dry-run", "--obey", "sms consent")
    assert on_file() == [[]] * 5
    rows = map(json.loads, run("--json", "--ignore", "SMS consent").splitlines())
    assert [row["result"] for row in rows] == ["new", "new", "skipped"]
    assert Contact.objects.count() == 2 and not opted_out()
