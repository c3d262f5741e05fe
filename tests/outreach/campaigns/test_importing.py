import json
from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.core.management import CommandError, call_command

from ori.spreadsheets import Unreadable
from outreach.campaigns.importing import import_list
from outreach.campaigns.lists import read_list, read_number
from outreach.consent import consent_for, opt_out, suppressed
from outreach.models import Consent, Prospect
from tests.ori.test_spreadsheets import workbook
from tests.outreach.campaigns.desk import DANA, NOW, RAJ, approve_all, draft, sheet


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
