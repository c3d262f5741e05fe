import json
from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from ori.files.spreadsheets import Unreadable
from outreach.campaigns.importing import import_list
from outreach.campaigns.lists import read_list
from outreach.compliance.consent import consent_for, opt_out, suppressed
from outreach.customer_lists.numbers import read_number
from outreach.models import Consent, Prospect
from tests.ori.files.test_spreadsheets import workbook
from tests.outreach.campaigns.launching import DANA, NOW, RAJ, approve_all, draft, sheet


def read(data):
    return read_list(data, region="CA", today=NOW.date())


@pytest.mark.parametrize(
    "cell",
    [
        *["(416) 555-0151", "416.555.0151", "+1 416 555 0151", "14165550151", "4165550151.0"],
        *["4,165,550,151", "14.165.550.151,00", "4.165550151E+09", "416–555–0151 (cell)"],
    ],
)
def test_a_number_survives_a_spreadsheet(cell):
    assert read_number(cell, "CA") == DANA


def test_a_foreign_number_survives_losing_its_plus():
    assert read_number("442079460123", "CA") == "+442079460123"


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("4.16555E+09", "rounded"),
        ("555-0151", "not a full"),
        ("416-555-0151 x22", "extension"),
        ("416-555-0151 / 416-555-0152", "more than one"),
    ],
)
def test_a_doubtful_number_is_never_guessed(cell, cause):
    with pytest.raises(Unreadable, match=cause):
        read_number(cell, "CA")


def test_one_list_saved_three_ways():
    clean = "phone,name,rating,reviews,consent,consent date\n"
    clean += "+14165550151,Hélène Côté,4.5,1200,purchase,2026-03-25"
    french = "Liste\r\n\r\nTÉLÉPHONE;Prénom;Surname;Stars;Review count;Consent;Consent Date\r\n"
    french += "4165550151;Hélène;Côté;4,50;1,20E+03;Customer;25/03/2026\r\n;;;;;;\r\n"
    header = ["Mobile", "Contact", "Rating", "Reviews", "Consent", "Consent date"]
    excel = [header, [14165550151, "Hélène Côté", 4.5, 1200, "PURCHASE", date(2026, 3, 25)]]

    for data in [clean.encode(), french.encode("cp1252"), workbook(List=excel)]:
        (entry,) = read(data).entries
        assert entry.number == DANA
        assert entry.details == {"name": "Hélène Côté", "rating": Decimal("4.5"), "reviews": 1200}
        assert (entry.consent.basis, entry.consent.given_on) == ("purchase", date(2026, 3, 25))


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("45,,", "not a number from 0 to 5"),
        (",maybe,", "is not one of"),
        (",no express consent,", "is not one of"),
        (",inquiry,", "needs a consent date"),
        (",inquiry,03/04/2026", "day or month first"),
        (",inquiry,2031-01-01", "not in the recent past"),
    ],
)
def test_a_bad_row_is_left_out_with_its_line_and_cause(cells, cause):
    found = read(f"phone,rating,consent,consent date\n{DANA},{cells}\n{RAJ},,,".encode())

    assert [entry.number for entry in found.entries] == [RAJ]
    assert found.problems[0].startswith("line 2") and cause in found.problems[0]


def test_importing_again_doubles_nothing_and_renews_no_consent(agency):
    data = f"phone,consent,website\n{DANA},published,a.example\n416 555 0151,,".encode()

    assert str(import_list(agency, "a.csv", data, now=NOW)) == "1 added, 1 repeated."
    later = NOW + timedelta(days=30)
    assert str(import_list(agency, "a.csv", data, now=later)) == "1 unchanged, 1 repeated."
    assert Prospect.objects.count() == Consent.objects.count() == 1


def test_consent_with_no_evidence_is_not_recorded(agency):
    report = import_list(agency, "a.csv", f"phone,consent\n{DANA},yes".encode(), now=NOW)

    assert consent_for(agency, DANA, NOW) is None
    assert "consent evidence" in report.notes[0]


def test_an_opt_out_outlives_deleting_and_importing_again(agency):
    import_list(agency, "a.csv", sheet(DANA), now=NOW)
    opt_out(agency, DANA, reason="STOP", now=NOW)
    Prospect.objects.all().delete()

    assert str(import_list(agency, "a.csv", sheet(DANA), now=NOW)) == "1 opted out."
    assert suppressed(agency, DANA) and consent_for(agency, DANA, NOW) is None


def test_a_row_marked_opted_out_beats_any_other_row(agency):
    data = f"phone,rating,Do Not Contact\n{DANA},4,FALSE\n{DANA},bad,TRUE".encode()

    assert str(import_list(agency, "a.csv", data, now=NOW)) == "2 opted out."
    assert suppressed(agency, DANA)


def test_a_changed_profile_withdraws_the_approval(campaign):
    draft(campaign, DANA)
    approve_all(campaign)
    import_list(campaign.tenant, "b.csv", f"phone,contact\n{DANA},Lee".encode(), now=NOW)

    assert campaign.pitches.get().stage == "drafting"
    assert Prospect.objects.get().business == "Birchline"


def test_the_command_imports_what_it_can_and_fails_for_the_rest(campaign, tmp_path, capsys):
    (path := tmp_path / "list.csv").write_bytes(sheet(DANA, "12"))

    with pytest.raises(CommandError, match="line 3"):
        call_command(
            "import_prospects", path, "--tenant=demo-agency", "--campaign=spring", "--json"
        )

    assert json.loads(capsys.readouterr().out)["number"] == DANA
    assert campaign.pitches.count() == 1


def consenting(heading, cell):
    header = f"Phone,Consent,Consent evidence,Unsubscribed,{heading}"
    return f'{header}\n{DANA},yes,Our form,FALSE,"{cell}"\n{RAJ},yes,Our form,FALSE,'.encode()


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Do not text", "TRUE"),
        ("DNC", "asked in May"),
        ("Status", "Unsubscribed"),
        ("Lead status", "Do Not Contact"),
        ("UNSUB_TIME", "2026-03-01 10:12:44"),
        ("HasOptedOutOfSms", "1"),
        ("Tags", "vip, SMS opt-out"),
        ("Opt in", "revoked"),
        ("Ne pas contacter", "oui"),
        ("Last reply", "STOP"),
    ],
)
def test_a_refusal_in_any_column_beats_consent(heading, cell):
    found = read(consenting(heading, cell))
    assert found.opted_out == {DANA} and heading not in found.unused_columns
    assert [bool(each.consent) for each in found.entries] == [False, True]


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Opt in", "no"),
        ("Accepts SMS Marketing", "no"),
        ("SMS Marketing Consent", "NEVER_SUBSCRIBED"),
        ("Marketing contact status", "Non-marketing contact"),
        ("Unsubscribed from all email", "true"),
        ("Email Marketing Status", "unsubscribed"),
        ("Status", "cleaned"),
        ("Exclude", "x"),
        ("Not opted out", "FALSE"),
        ("Notes", "Asked to be taken off the list"),
        ("Notes", "Doesn't want any more messages"),
        ("Disposition", "Wrong number"),
    ],
)
def test_a_row_that_may_refuse_waits_for_an_answer(heading, cell):
    data = consenting(heading, cell) + f"\n{DANA},yes,Our form,,".encode()
    found = read(data)
    assert [each.number for each in found.entries] == [RAJ] and not found.opted_out
    assert list(found.questions) == [heading] and len(found.problems) == 2

    for obey in (True, False):
        found = read_list(data, region="CA", today=NOW.date(), answers={heading.upper(): obey})
        assert (found.opted_out, found.problems) == ({DANA} if obey else set(), [])


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Status", "Active"),
        ("About", "No job is too small, so don't hesitate to call"),
        ("Marketing emails opened", "0"),
        ("Home phone", "no phone"),
        ("Email", "unsubscribe@birch.example"),
    ],
)
def test_an_ordinary_cell_raises_no_question(heading, cell):
    found = read(consenting(heading, cell))
    assert len(found.entries) == 2 and not (found.opted_out or found.questions)


def test_an_opt_out_covers_every_number_in_its_row_however_wide():
    more = [f"Property {n}" for n in range(400)]
    rows = [["Mobile", "Work phone", *more, "DNC"], [DANA, f"{RAJ} x12", *more, "yes"]]
    for data in ("\n".join(map(",".join, rows)).encode(), workbook(List=rows)):
        assert read(data).opted_out == {DANA, RAJ}


def test_google_s_contacts_give_each_person_s_mobile():
    header = "First Name,Last Name,Organization Name,Phone 1 - Label,Phone 1 - Value,"
    header += "Phone 2 - Label,Phone 2 - Value,Website 1 - Value"
    first = f"Ana,Silva,Silva Tile,Work,416-555-0100,Mobile,{DANA},a.example ::: b.example"
    ana, lee = read(f"{header}\n{first}\nLee,,,Mobile,{RAJ} ::: 416-555-0101,,,".encode()).entries

    assert (ana.number, lee.number) == (DANA, RAJ)
    assert ana.details == {"name": "Ana Silva", "business": "Silva Tile", "website": "a.example"}


def test_the_command_asks_and_then_obeys(agency, tmp_path):
    (path := tmp_path / "list.csv").write_bytes(consenting("SMS consent", "No"))
    with pytest.raises(CommandError, match="--obey COLUMN"):
        call_command("import_prospects", path, "--tenant=demo-agency")
    assert consent_for(agency, RAJ, timezone.now()) and Consent.objects.count() == 1

    call_command("import_prospects", path, "--tenant=demo-agency", "--obey=sms consent")
    assert suppressed(agency, DANA) and not suppressed(agency, RAJ)
