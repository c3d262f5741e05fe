"""Made-up rows, under the headings that each program's export is known for."""

import io

import openpyxl
import pytest

from ori.files.spreadsheets import MAX_MB, Unreadable
from outreach.customer_lists.reading import read_customers

MOBILE, HOME = "+14165550161", "+14165550162"
ADDRESS = "42 Maple Avenue, Unit 4, Toronto, ON M4C 1B5"
DANA = ("Dana Okafor", [MOBILE, HOME], "dana@birch.example", ADDRESS)

EXPORTS = {
    "own sheet": f"""Our customers

NAME;Phone (home);Phone (mobile);E-mail;Address
Okafor, Dana;416.555.0162;4165550161;dana@birch.example;{ADDRESS}
""",
    "google": """First Name,Last Name,Phonetic First Name,Labels,E-mail 1 - Label,E-mail 1 - Value,\
Phone 1 - Label,Phone 1 - Value,Phone 2 - Label,Phone 2 - Value,Address 1 - Formatted,\
Address 1 - Street,Address 1 - City,Address 1 - Region,Address 1 - Postal Code,\
Address 1 - Extended Address
Dana,Okafor,Dayna,* myContacts,* Work,dana@birch.example ::: d@home.example,Work Fax,416-555-0199,\
Mobile,+1 416-555-0161 ::: +1 416-555-0162,"42 Maple Avenue
Toronto",42 Maple Avenue,Toronto,ON,M4C 1B5,4
""",
    "outlook": """Title,First Name,Last Name,Business Street,Business City,Home Street,\
Home Street 2,Home City,Home State,Home Postal Code,Assistant's Phone,Business Fax,Home Phone,\
Mobile Phone,E-mail Address,E-mail Type,E-mail Display Name
Ms,Dana,Okafor,1 Bay Street,Ottawa,42 Maple Avenue,Unit 4,Toronto,ON,M4C 1B5,416 555 0198,\
416 555 0199,(416) 555-0162,(416) 555-0161,dana@birch.example,SMTP,Dana (x@y.example)
""",
    "jobber": """J-ID,Display Name,Company Name,First Name,Last Name,Main Phone #s,Fax Phone #s,\
E-mails,Billing Street 1,Billing City,Service Street 1,Service Street 2,Service City,\
Service Province,Service Postal code,Receives automatic visit reminders?
1_2,Birch Roofing,Birch Roofing,Dana,Okafor,4165550161;4165550162,4165550199,\
"dana@birch.example,b@birch.example",PO Box 9,Ottawa,42 Maple Avenue,Unit 4,Toronto,ON,M4C 1B5,true
""",
    "housecall pro": """First Name,Last Name,Display Name,Home Number,Mobile Number,Email,\
Do Not Service,Address_1 Street Line 1,Address_1 Street Line 2,Address_1 City,Address_1 State,\
Address_1 Postal Code
Dana,Okafor,Dana O,4165550162,4165550161,dana@birch.example,false,42 Maple Avenue,4,Toronto,ON,\
M4C 1B5
""",
    "quickbooks": f"""Demo Plumbing,,,,,
Customer Contact List,,,,,
,Customer,Phone Numbers,Email,Full Name,Billing Address
,Birch Roofing,"Mobile: (416) 555-0161
Fax: (416) 555-0199
Phone: (416) 555-0162 x12",dana@birch.example,Dana Okafor,"{ADDRESS}"
""",
    "vcard 2.1": """BEGIN:VCARD
VERSION:2.1
N;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:=4F=6B=61=66=
=6F=72;=44=61=6E=61;;;
TEL;HOME;VOICE:416-555-0162
TEL;WORK;FAX:416-555-0199
TEL;CELL:416-555-0161
EMAIL;INTERNET:dana@birch.example
PHOTO;ENCODING=BASE64;JPEG:/9j/4AAQSkZJRg
 ABAQAAAQABAAD

ADR;HOME:;4;42 Maple Avenue;Toronto;ON;M4C 1B5;Canada
END:VCARD
""",
    "vcard 3": """BEGIN:VCARD
VERSION:3.0
N:Okafor;Dana;;Dr.;
FN:Dr. Dana Okafor
item1.EMAIL;type=INTERNET;type=pref:dana@birch.example
TEL;type=CELL;type=VOICE:+1 (416) 555-0161
item2.TEL:416 555 0162
ADR;type=WORK:;;1 Bay Street;Ottawa;ON;;
item3.ADR;type=HOME:;;42 Maple Avenue\\nUnit 4;Toronto;ON;M4C 1B5;
END:VCARD
""",
    "vcard 4": """BEGIN:VCARD
VERSION:4.0
FN:Dana Okafor
TEL;VALUE=uri;TYPE="voice,home":tel:+1-416-555-0162;ext=5
TEL;VALUE=uri;PREF=1;TYPE="voice,cell":tel:+1-416-555-0161
EMAIL:dana@birch.example
ADR;TYPE=home:;Unit 4;42 Maple Avenue;Toronto;ON;M4C 1B5;
END:VCARD
""",
}


def read(text, encoding="utf-8"):
    return read_customers(text.encode(encoding), region="CA")


def details(entry):
    return entry.name, entry.numbers, entry.email, entry.address


@pytest.mark.parametrize("export", EXPORTS)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_each_export_gives_the_same_customer(export, encoding, end):
    [entry] = read(EXPORTS[export].replace("\n", end), encoding).entries
    assert details(entry) == DANA
    assert not (entry.problem or entry.remarks or entry.refusals or entry.doubts)


def test_a_card_may_be_padded_with_spaces():
    folded = EXPORTS["vcard 4"].replace("\n", "  \n").replace("42 Maple", "42 \n Maple")
    assert list(map(details, read(f"{folded}   \n").entries)) == [DANA]


def test_a_workbook_may_hold_numbers_as_numbers():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Customer", "Cell", "Phone 2", "Email", "Address"])
    book.active.append(["Dana Okafor", 4165550161, 14165550162.0, "dana@birch.example", ADDRESS])
    book.save(file)
    assert list(map(details, read_customers(file.getvalue(), region="CA").entries)) == [DANA]


def test_a_damaged_card_loses_only_itself():
    accented = "BEGIN:VCARD\nVERSION:2.1\nFN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Ren=C3=A9e\n"
    cards = f"BEGIN:VCARD\nFN:Cut\n{accented}TEL:4165550170\nCATEGORIES:VIP,DNC\nEND:VCARD\n"
    cut, whole = read(cards).entries
    assert (cut.line, whole.line, whole.name) == (1, 3, "Renée")
    assert "damaged" in cut.problem and whole.refusals


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Dana,555-0161,", "not a full phone number"),
        ("Dana,4.16556E+09,", "rounded"),
        ("Dana,,", "needs a phone number"),
        (f"{'D' * 201},4165550161,", "longer than 200"),
        ("Dana,4165550161,,extra", "more cells"),
    ],
)
def test_a_row_that_cannot_be_used_says_why(row, cause):
    bad, good = read(f"Name,Phone,Email\n{row}\nOmar,4165550162 / 12345,omar@").entries
    assert (bad.line, good.numbers) == (2, [HOME]) and cause in bad.problem
    assert len(good.remarks) == 2 and not good.problem


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"From,To\nPune,Nagpur", "lacks"),
        (b"Name,Colour\nDana,Red", "lacks"),
        (b"", "lacks"),
        (b"PK\x03\x04broken", "damaged"),
        (b"BEGIN:VCARD" + b" " * MAX_MB * 2**20, "too large"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_used_says_why(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_customers(data, region="CA")


@pytest.mark.parametrize(
    ("heading", "cell", "meaning"),
    [
        ("Do not text", "TRUE", "sure"),
        ("DoNotCall", "x", "sure"),
        ("sms_opt_out", "1", "sure"),
        ("Mobile opt-out", "yes", "sure"),
        ("Unsubscribed on", "2026-03-01", "sure"),
        ("Status", "Unsubscribed", "sure"),
        ("Labels", "* myContacts ::: Do not contact", "sure"),
        ("Do Not Service", "true", "doubtful"),
        ("Opt in/out", "1", "doubtful"),
        ("Opt-out status", "pending", "doubtful"),
        ("SMS consent", "No", "doubtful"),
        ("Notifications Enabled", "false", "doubtful"),
        ("Notes", "Please don't text, ring the house", "doubtful"),
        ("Notes", "Does not want texts", "doubtful"),
        ("Do not text", "FALSE", ""),
        ("Email opt out", "yes", ""),
        ("SMS consent", "Yes", ""),
        ("Notes", "Blocked drain by the bus stop", ""),
        ("Is Company?", "false", ""),
    ],
)
def test_a_cell_that_may_mean_do_not_contact_is_never_passed_over(heading, cell, meaning):
    listed = read(f'Name,Phone,Unsubscribed,{heading}\nDana,4165550161,no,"{cell}"')
    [entry] = listed.entries
    assert (bool(entry.refusals), list(listed.questions)) == (
        meaning == "sure",
        [heading] if meaning == "doubtful" else [],
    )
    assert entry.numbers == [MOBILE] and not entry.remarks
