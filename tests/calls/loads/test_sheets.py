from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calls.loads.sheets import (
    LOADS,
    RATES,
    TRANSPORTERS,
    read_phone,
    read_rupees,
    read_sheet,
    read_tonnes,
)
from calls.negotiation.rupees import FEWEST_RUPEES, MOST_RUPEES, in_rupees
from ori.files.spreadsheets import Unreadable


@given(st.integers(FEWEST_RUPEES, MOST_RUPEES))
def test_an_amount_reads_back_however_it_is_grouped(rupees):
    western = f"{rupees:,}"
    spellings = [in_rupees(rupees), f"Rs. {western}/-", f"{western}.00", f"INR {rupees}"]
    spellings += [western.replace(",", " "), western.replace(",", ".") + ",00"]
    assert {read_rupees(each) for each in spellings} == {rupees}


@pytest.mark.parametrize(
    ("read", "text", "value"),
    [
        (in_rupees, 12_045_000, "₹1,20,45,000"),
        (in_rupees, -500, "-₹500"),
        (read_rupees, "45k", 45_000),
        (read_rupees, "1.2 lakh", 120_000),
        (read_tonnes, "18,5", Decimal("18.5")),
        (read_tonnes, "18 MT", 18),
        (read_tonnes, "1,85E+01", Decimal("18.5")),
        (read_tonnes, "5E-01", Decimal("0.5")),
        (read_rupees, "4.25E+04", 42_500),
        (read_phone, "9.876543210E+09", "+919876543210"),
        (read_tonnes, "18,500 kg", Decimal("18.5")),
        (read_phone, "098765 43210", "+919876543210"),
        (read_phone, "919876543210", "+919876543210"),
        (read_phone, "9876543210.0", "+919876543210"),
    ],
)
def test_values_as_people_write_them(read, text, value):
    assert read(text) == value


@pytest.mark.parametrize(
    ("read", "text"),
    [
        *((read_rupees, each) for each in ["42", "40000-42000", "2300/ton", "$900", "-42000"]),
        *((read_tonnes, each) for each in ["18000", "18,500", "0", "heavy"]),
        *((read_phone, each) for each in ["9.87654E+09", "98765", "9876543210, 9876543211"]),
    ],
)
def test_doubtful_values_are_refused_by_name(read, text):
    with pytest.raises(Unreadable) as refusal:
        read(text)
    assert text in str(refusal.value)


def test_an_ambiguous_date_is_asked_about():
    data = b"From,To,Truck,Rate,Date\nAgra,Kota,open,21000,03/04/2027\n"
    assert "line 2" in read_sheet(data, RATES).problems[0]
    assert read_sheet(data, RATES, day_first=True).rows[2]["date"] == date(2027, 4, 3)


def rates_under(heading):
    return read_sheet(f"From,To,Truck,{heading},Date\nA,B,open,2300,2027-03-04".encode(), RATES)


@pytest.mark.parametrize("heading", ["Rate (per tonne)", "Freight (Rs/MT)", "Rate (PMT)"])
def test_a_price_by_weight_is_not_taken_for_the_trip_s(heading):
    with pytest.raises(Unreadable, match="whole trip"):
        rates_under(heading)


@pytest.mark.parametrize("heading", ["Freight (per trip)", "Rate (Rs/truck)", "Rate (INR)"])
def test_other_remarks_in_a_heading_do_not_matter(heading):
    assert rates_under(heading).rows[2]["rupees"] == 2300


def test_only_the_missing_heading_is_asked_for():
    with pytest.raises(Unreadable, match=r'lacks "Rate" or "Freight" or "Amount"$'):
        rates_under("Cost")


def test_a_heading_s_unit_of_weight_counts():
    data = "From,To,Truck,Weight ({}),Goods,Date\nAgra,Kota,open,40,glass,2027-03-25"
    assert read_sheet(data.format("kg").encode(), LOADS).rows[2]["tonnes"] == Decimal("0.04")
    with pytest.raises(Unreadable, match="tonnes or kilograms"):
        read_sheet(data.format("quintals").encode(), LOADS)


def test_a_transporter_s_refusal_beats_their_consent():
    rows = ["A,9876543210,yes,yes,", "B,9876543211,yes,no,Said not to call", "C,9876543212,yes,,"]
    data = "\n".join(["Name,Phone,Consent,DND,Remarks", *rows]).encode()
    sheet = read_sheet(data, TRANSPORTERS)

    assert sheet.opted_out == {"+919876543210"}
    assert {line: row.get("consent") for line, row in sheet.rows.items()} == {2: None, 4: True}
    assert 'line 3: "Said not to call"' in sheet.problems[0]


def test_a_row_of_totals_is_not_a_trip():
    data = b"From,To,Truck,Rate,Date\nAgra,Kota,open,21000,2027-03-25\nGrand Total,,,21000,"
    sheet = read_sheet(data, RATES)
    assert (list(sheet.rows), sheet.problems) == ([2], [])
