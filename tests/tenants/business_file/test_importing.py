import re
from datetime import date, time

import pytest
from django.core.management import CommandError

from calls.models import Widget
from knowledge.models import Collection
from ori.booking.business import Work
from tenants.models import Change, ChatModel, Service, Technician, Tenant
from tenants.scheduling import booking
from tests.tenants.business_file.conftest import HARBOUR, exported
from tests.tenants.diary import NOW, at, book


@pytest.fixture
def mistakes(load):
    """What is said of each line of a file that is refused."""

    def mistakes(text):
        with pytest.raises(CommandError, match="Nothing was changed") as refusal:
            load(text)
        found = re.findall(r"line (\d+): (.+)", str(refusal.value))
        return {int(n): " ".join(words for m, words in found if m == n) for n, _ in found}

    return mistakes


def test_a_file_makes_a_business_that_books_by_its_rules(harbour):
    assert (harbour.towns, harbour.postal_prefixes) == (["Toronto"], ["L6T"])
    services = {each.name: each for each in harbour.service_set.all()}
    assert {"Leaks and pipes", "Furnaces"} < services.keys()
    assert services["Boiler repair"].questions == ["How old is the boiler?"]
    assert (services["sump pumps"].booking, services["sump pumps"].keywords[0]) == (
        "decline",
        "sump",
    )
    assert "Sump pumps" not in services
    slots = booking.open_slots(harbour, NOW, work=Work(120, ("gas",)))
    assert {slot.weekday() for slot in slots} == {2, 3, 4}


def test_the_manual_s_example_imports_with_no_remark(load, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/business-file.md").read_text()
    assert load(re.search(r"(?s)```yaml\n(.+?)```", manual)[1]) == "Created harbour.\n"


def test_what_is_left_out_takes_its_default(load):
    assert "Created eel" in load("slug: eel\nname: Eel Electric\nowner: 416 555 0150")
    eel = Tenant.objects.get()
    assert (eel.job_minutes, eel.texts_back, eel.owner_number) == (60, True, "+14165550150")
    assert book(eel, at(2, 9)).technician.name == "Owner"


def test_a_clinic_asks_for_no_address(load):
    load("slug: clinic\nname: Clinic\nowner: 416 555 0150\ntrades: clinic")
    assert Tenant.objects.get().at_premises


def test_what_is_left_out_stays_as_it_is(harbour, load):
    before = exported()
    said = load(
        "slug: harbour\nnotice_hours: 5\nservices: [{name: Boiler repair, minutes: 45}]\n"
        "technicians: [Mike, Raj]"
    )
    assert "Updated harbour: notice_hours, services." in said
    assert exported() == before.replace("notice_hours: 2", "notice_hours: 5").replace(
        "minutes: 120\n    skill: gas", "minutes: 45\n    skill: gas"
    )
    assert Change.objects.first().what == "Changed notice_hours, services."


def test_the_same_file_again_writes_nothing(harbour, load):
    rows = [*harbour.openinghours_set.all(), *harbour.service_set.all(), *Change.objects.all()]
    assert "already as the file says" in load(HARBOUR)
    again = [*harbour.openinghours_set.all(), *harbour.service_set.all(), *Change.objects.all()]
    assert again == rows


def test_trades_and_services_together_are_the_whole_list(harbour, load):
    said = load("slug: harbour\ntrades: [plumbing]\nservices: [Gas lines]")
    names = set(harbour.service_set.values_list("name", flat=True))
    assert {"Gas lines", "Leaks and pipes"} < names and not names & {"Furnaces", "Boiler repair"}
    assert "“Boiler repair” is not listed, and is removed" in said
    assert Service.objects.get(name="sump pumps").booking == "decline"


def test_a_technician_with_appointments_is_never_deleted(harbour, load):
    visit = book(harbour, at(2, 9))
    said = load("slug: harbour\ntechnicians: [Ana]")
    crew = dict(Technician.objects.values_list("name", "takes_bookings"))
    assert crew == {visit.technician.name: False, "Ana": True}
    assert "“Raj” is not listed but has records" in said
    assert "“Raj” stays off" in load("slug: harbour\ntechnicians: [Ana, Raj]")


def test_a_skill_that_nobody_has_is_said_with_its_line(load):
    said = load(HARBOUR.replace("skills: [gas]", "skills: [oil]"))
    assert re.search("line 13: .*“Boiler repair” needs the skill “gas”", said)
    assert said.count("needs the skill") == 1


def test_values_are_read_as_typed_and_not_as_yaml_would(load):
    load(
        """
        slug: "007\\0\\ud800"
        Name: no
        owner: +14165550111
        region: no
        time zone: europe/oslo
        area: [021, 1e3, No, 0x1F]
        summary_at: 17:00
        hours:
          Mon to Thu: 8:00-17:00
          fri: “8am - 2:30pm”
          sat: closed
        texts_back: No
        record_calls: on
        after-hours: On call
        notice_hours: 010
        greeting: ~
        holidays: [2027-12-25, {date: 1 July 2027, name: 1867}]
        technicians:
          - name: 12
            days_off: [2027-07-05 to 2027-07-07, 2027-07-06]
        """
    )
    tenant = Tenant.objects.get(slug="007")
    assert (tenant.name, tenant.region, tenant.time_zone) == ("no", "NO", "Europe/Oslo")
    assert (tenant.owner_number, tenant.summary_at) == ("+14165550111", time(17))
    assert tenant.service_area == ["021", "1e3", "No", "0x1F"]
    assert (tenant.texts_back, tenant.record_calls, tenant.after_hours) == (False, True, "on_call")
    assert (tenant.notice_hours, tenant.greeting) == (10, "")
    assert [x.closes for x in tenant.openinghours_set.all()] == [*[time(17)] * 4, time(14, 30)]
    assert [str(each) for each in tenant.holiday_set.all()] == ["1867", "2027-12-25"]
    assert tenant.technician_set.get().days_off == [date(2027, 7, day) for day in (5, 6, 7)]


@pytest.mark.parametrize(
    ("typed", "kept"), [("89", "$89"), ("$ 89.50", "$89.50"), ("£60", "£60"), ("0", ""), ("", "")]
)
def test_a_fee_gets_its_sign(load, typed, kept):
    load(HARBOUR.replace("$89", typed))
    assert Tenant.objects.get().call_out_fee == kept


@pytest.mark.parametrize(
    "saved",
    [
        HARBOUR.replace("\n", "\r\n").encode("utf-8-sig"),
        HARBOUR.encode("utf-16"),
        HARBOUR.replace("  ", "\t").replace(": ", ":\t"),
        f"```yaml\n---\n{HARBOUR}---\n```\n",
    ],
    ids=["notepad", "utf-16", "tabs", "pasted"],
)
def test_however_it_was_saved_it_is_the_same_file(harbour, load, saved):
    assert "already as the file says" in load(saved)


WRONG = [
    ("slug: harbour", ""),
    ("greeting: This much is right", ""),
    ("arival_window: 60", "Did you mean arrival_window_minutes?"),
    ("service_area: [Ajax]", "Did you mean area?"),
    ("greeting: Twice", "also on line 2"),
    ("job_minutes: an hour", "whole number"),
    ("start_every_minutes: 0", "greater than or equal to 5"),
    ("time_zone: America/Torronto", "Did you mean America/Toronto?"),
    ("texts_back: maybe", "yes or no"),
    ("call_out_fee: eighty", "as $89"),
    ("summary_at: 25:00", "time of day"),
    ("name: #1 Plumbing", "needs quotes"),
    ("feed_token: abc", "Secrets do not go"),
    ("trades: [plumming]", "Did you mean plumbing?"),
    ("numbers: [+16045550100]", "already exists"),
    ("blocklist:", ""),
    ("  - 416 555 0199", ""),
    ("  - 555-0101", "not a full phone number"),
    ("  - 416 555 0198 x2", "extension"),
    ("hours:", ""),
    ("  mon-fri: 8-5", ""),
    ("  fri: 8-12", "Friday already has hours, on line 21"),
    ("  sat:", "or write closed"),
    ("  sunny: 9-5", "not a day of the week"),
    ("holidays:", ""),
    ("  - 01/02/2027", "as 2027-07-05"),
    ("  - 2027-12-25", ""),
    ("  - 25 Dec 2027", "already exists"),
    ("services:", ""),
    ("  - name: Taps", ""),
    ("    booking: quote", "Choose from book, estimate, message, decline"),
    ("    examples:", ""),
    ("      - It says: error", "put it in quotes"),
    (f"      - {'drip ' * 70}", "at most 300"),
    ("  - name: taps", "also on line 30"),
    ("  - minutes: 30", "“name” is missing"),
    ("technicians:", ""),
    ("  - name: Mike", ""),
    ("    skils: [gas]", "Did you mean skills?"),
    ("    hours: {mon: 22:00-06:00}", "later than it starts"),
    ("  - {name: Raj, hours: {mon: closed}}", "no hours at all"),
    ("rota: {name: Mike}", "Expected a list"),
    ("retention: {calls: 0}", "greater than or equal to 1"),
    ("calling_rules: {opens: 6:00}", "between 10:00 and 21:00"),
    ("widgets: [{name: Site, colour: red}]", "such as #7e22ce"),
]


def test_every_mistake_is_named_at_once_and_nothing_changes(harbour, rival, mistakes):
    before = exported()
    said = mistakes("\n".join(line for line, _ in WRONG))
    expected = {number: words for number, (_, words) in enumerate(WRONG, 1) if words}
    assert {n: said.get(n) for n, words in expected.items() if words not in said.get(n, "")} == {}
    assert said.keys() == expected.keys()
    assert exported() == before


def test_a_new_business_with_a_mistake_is_not_made(mistakes):
    said = mistakes("name: Eel\ntechnicians: [{name: Ana, hours: sometimes}]")
    assert "“slug” is missing" in said[1] and "“owner” is missing" in said[1]
    assert "not a day" in said[2]
    assert not Tenant.objects.exists()


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("slug: a\narea: [Ajax, Whitby\nname: A\nowner: 1", 2, "brackets and quotes"),
        ('slug: a\nname: "A\nowner: 1\n', 2, "brackets and quotes"),
        ("slug: a\ngreeting: Hello: there", 2, "quotes around"),
        ("slug: a\nname: A\n  owner: 1", 3, "indentation"),
        ("slug: a\nname A\nowner: 1", 2, "Check its colon"),
        ("slug: a\n---\nslug: b", 3, "one business"),
        ("- slug: a", 1, "Expected keys"),
        ("# nothing yet\n", 1, "empty"),
    ],
)
def test_broken_yaml_names_its_line(mistakes, text, line, words):
    assert words in mistakes(text)[line]


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"#" * 600_000, "at most"), (b"\0\1\2" * 99, "binary"), (b"a: " + b"[" * 99, "nested")],
    ids=["large", "binary", "deep"],
)
def test_what_is_no_business_file_is_refused(load, data, words):
    with pytest.raises(CommandError, match=words):
        load(data)


def test_a_saved_key_is_kept_unwritten_and_never_sent_elsewhere(harbour, load, settings):
    settings.ORI_ALLOW_PRIVATE_URLS = True
    url = "http://127.0.0.1/v1"
    ChatModel.objects.create(tenant=harbour, url=url, model="small", key="sk-secret")
    assert "sk-secret" not in exported() and harbour.feed_token not in exported()
    load(exported().replace("model: small", "model: large"))
    assert [*ChatModel.objects.values_list("model", "key")] == [("large", "sk-secret")]
    load(exported().replace("/v1", "/v2"))
    assert [*ChatModel.objects.values_list("url", "key", "is_active")] == [
        (url, "sk-secret", False),
        (url.replace("/v1", "/v2"), "", True),
    ]


def test_a_widget_keeps_its_script_tag_and_shows_only_its_own_collections(harbour, rival, load):
    widget = Widget.objects.create(tenant=harbour)
    faq = Collection.objects.create(tenant=harbour, name="FAQ", slug="faq")
    Collection.objects.create(tenant=rival, name="Prices", slug="prices")
    said = load("slug: harbour\nwidgets: [{name: Website, collections: [faq, prices]}]")
    assert "has no collection “prices”" in said
    assert (Widget.objects.get().key, list(widget.collections.all())) == (widget.key, [faq])
