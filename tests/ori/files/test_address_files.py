"""Made-up rows under the headings that publishers use."""

import gzip
import io
import json
import zipfile

import openpyxl
import pytest

from ori.files import plaintext
from ori.files.addresses import reading
from ori.files.addresses.reading import gather, read_addresses
from ori.files.addresses.spelling import street_name
from ori.files.plaintext import Unreadable
from ori.language.places.addresses import find_address

AREA = ["Toronto", "Mississauga"]
EXPECTED = {
    ("Dundas Street West", "Toronto"): ["9", "12A"],
    ("St Clair Avenue East", "Scarborough"): ["3001"],
}
OPENADDRESSES = """LON,LAT,NUMBER,STREET,UNIT,CITY,DISTRICT,REGION,POSTCODE,ID,HASH
-79.4,43.6,12A,DUNDAS ST W,,TORONTO,,ON,,,a1
-79.4,43.6,9,DUNDAS ST W,4,TORONTO,,ON,,,a2
-79.4,43.6,9,DUNDAS ST W,5,TORONTO,,ON,,,a3
-79.2,43.7,3001,ST CLAIR AVE E,,SCARBOROUGH,,ON,,,a4
"""
PUBLISHED = {
    "OpenAddresses": OPENADDRESSES,
    "Open Database of Addresses": """\
street_no,street,str_name,str_type,str_dir,unit,city,full_addr,city_pcs,str_name_pcs,\
str_type_pcs,str_dir_pcs,csduid,csdname,pruid
12A,Dundas St W,,,,,,12A Dundas St W,,DUNDAS,ST,W,3520005,Toronto,35
9,,Dundas,Street,West,,former Toronto,,TORONTO,DUNDAS,ST,W,3520005,Toronto,35
3001,St Clair Ave E,,,,,Scarborough,,SCARBOROUGH,ST CLAIR,AVE,E,3520005,Toronto,35
""",
    "National Address Register": """\
LOC_GUID,APT_NO_LABEL,CIVIC_NO,CIVIC_NO_SUFFIX,OFFICIAL_STREET_NAME,OFFICIAL_STREET_TYPE,\
OFFICIAL_STREET_DIR,PROV_CODE,CSD_ENG_NAME,MAIL_STREET_NAME,MAIL_STREET_TYPE,MAIL_STREET_DIR,\
MAIL_MUN_NAME,MAIL_PROV_ABVN
a,,12,A,Dundas,ST,W,35,Toronto,DUNDAS,ST,W,TORONTO,ON
b,4,9,,,,,35,Toronto,DUNDAS,ST,W,TORONTO,ON
c,,3001,,St. Clair,AVE,E,35,Toronto,,,,SCARBOROUGH,ON
d,,7,,Mill,RD,,11,North Shore,MILL,RD,,YORK,PE
""",
    "National Address Database": """\
\ufeffOID_,Add_Number,AddNum_Suf,AddNo_Full,St_PreDir,St_PreTyp,St_Name,St_PosTyp,St_PosDir,\
StNam_Full,County,Inc_Muni,Post_City,State
1,12,A,12A,,,Dundas,Street,West,Dundas Street West,Jefferson,City of Toronto,Not stated,OH
2,9,,,,,Dundas,Street,West,,Jefferson,Unincorporated,TORONTO,OH
3,3001,,3001,,,St Clair,Avenue,East,St Clair Avenue East,Jefferson,,Scarborough,OH
""",
    "Address Points": """\
_id,ADDRESS_NUMBER,LINEAR_NAME_FULL,LO_NUM,LINEAR_NAME,LINEAR_NAME_TYPE,LINEAR_NAME_DIR,\
MUNICIPALITY,MUNICIPALITY_NAME,ADDRESS_FULL,geometry
1,12A,Dundas St W,12,Dundas,St,W,TO,former Toronto,12A Dundas St W,"{""type"": ""Point""}"
2,9,Dundas St W,9,Dundas,St,W,TO,former Toronto,9 Dundas St W,"{""type"": ""Point""}"
3,3001,St Clair Ave E,3001,St Clair,Ave,E,SC,Scarborough,3001 St Clair Ave E,
4,None,None,None,None,None,None,SC,Scarborough,None,
""",
    "older Address Points": """GEO_ID,ADDRESS,LFNAME,MUN_NAME
1,12A,Dundas St W,former Toronto
2,9,Dundas St W,former Toronto
3,3001,St Clair Ave E,Scarborough
""",
    "one column": """Customers, 2026

Address
12a Dundas St. W., Toronto, ON M5G 1Z3
"Unit 4, 9 dundas street west, toronto"
5-9 Dundas St W Toronto ON
3001 St. Clair Ave E, Apt 2, Scarborough Ontario
PO Box 12
""",
    "a customer list": """Name,Number,Address,City
A,416-555-0142,12A Dundas St W,Toronto
B,416-555-0143,9 Dundas St W,Toronto
C,,3001 St Clair Ave E,Scarborough
""",
    "several columns": """Street #;Street;Town
12 A;Dundas St W;Toronto

9.0;Dundas Street West;toronto
3001;St Clair Ave E;Scarboro
""",
    "a street column with the numbers in it": """Name\tStreet\tCity
A\t12A Dundas St W\tToronto
B\t9 Dundas St W #4\tToronto
C\t3001 St Clair Ave E\tScarborough
""",
}


@pytest.fixture
def read(tmp_path):
    def run(data, area=AREA, region=""):
        path = tmp_path / "addresses"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return gather([path], area, region)

    return run


def features():
    header, *rows = (line.split(",") for line in OPENADDRESSES.splitlines())
    return [
        {"type": "Feature", "properties": dict(zip(map(str.lower, header), row, strict=True))}
        for row in rows
    ]


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook():
    book = openpyxl.Workbook()
    book.active.append(["Our streets"])
    for line in OPENADDRESSES.splitlines():
        book.active.append([int(x) if x.isdigit() else x for x in line.split(",")])
    book.create_sheet("Notes").append(["Ask Sam"])
    book.save(data := io.BytesIO())
    return data.getvalue()


LINES = "\n".join(map(json.dumps, features()))
PACKED = {
    "gzip": lambda: gzip.compress(OPENADDRESSES.encode()),
    "UTF-16": lambda: OPENADDRESSES.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "XLSX": workbook,
    "GeoJSON lines": lambda: LINES,
    "a collection": lambda: json.dumps(
        {"crs": {"properties": {}}, "features": features()}, indent=1
    ),
    "an archive": lambda: zipped(
        {
            "README.txt": "About these files",
            "Locations/Location_35.csv": "LOC_GUID,CSD_CODE\na,1",
            "__MACOSX/._on.csv": b"\0" * 99,
            "ca/on.geojson.gz": gzip.compress(LINES.encode()),
            "ours.xlsx": workbook(),
        }
    ),
}


@pytest.mark.parametrize("layout", PUBLISHED)
def test_each_layout_gives_the_same_streets(read, layout):
    assert read(PUBLISHED[layout]).streets == EXPECTED


@pytest.mark.parametrize("packing", PACKED)
def test_each_packing_gives_the_same_streets(read, packing):
    assert read(PACKED[packing]()).streets == EXPECTED


@pytest.mark.parametrize(
    ("listed", "said"),
    [
        ("DUNDAS ST W", "Dundas Street West"),
        ("N MAIN ST", "North Main Street"),
        ("AVENUE RD", "Avenue Road"),
        ("ST GEORGE ST", "St. George Street"),
        ("MCCOWAN RD", "McCowan Road"),
        ("O'CONNOR DR", "O'Connor Drive"),
        ("W 42ND ST", "West 42nd Street"),
        ("104 ST N.W.", "104 Street NW"),
        ("HWY 7 E", "Highway 7 East"),
        ("Elm Gt", "Elm Gate"),
        ("WILLOW CRCL", "Willow Circle"),
        ("THE QUEENSWAY", "The Queensway"),
        ("AVENUE J", "Avenue J"),
        ("E ST", "E Street"),
        ("RUE DE LA MONTAGNE", "Rue de la Montagne"),
        ("boul. René-Lévesque O", "Boulevard René-Lévesque Ouest"),
    ],
)
def test_a_street_is_written_as_the_dialogue_writes_it(listed, said):
    assert street_name(listed) == find_address(f"12 {said}", asked=True).address.street


def test_parts_in_their_own_columns_are_put_in_order(read):
    listing = read(
        "Number,St_PreDir,Street Name,Street Type,Direction,Province\n"
        "1,N,Main,St,,TX\n2 1/2,,Laurier,RUE,O,24\n10-12,,du Parc,AV,,QC\n0,,St George,St,,ON"
    )
    assert listing.streets == {
        ("North Main Street", ""): ["1"],
        ("Rue Laurier Ouest", ""): ["2 1/2"],
        ("Avenue du Parc", ""): ["10", "12"],
        ("St George Street", ""): [],
    }


def test_a_list_of_streets_has_no_house_numbers(read):
    assert read("Street\n104 Street NW\n16 Mile Rd\nElm St").streets == {
        (name, ""): [] for name in ("104 Street NW", "16 Mile Road", "Elm Street")
    }


def test_a_national_file_is_cut_down_and_says_how(read):
    others = "0,0,1,A ST,,Trent,,ON,,,\n" * 1200 + "0,0,1,B ST,,,,,,,\n0,0,1,C ST,,Toronto,,PE,,,\n"
    listing = read(OPENADDRESSES + others)
    assert "Left out 1,200 rows outside the service area; 1 row with no town" in str(listing)
    assert "Trent (1,200)" in listing.notes[0] and "ON (4), PE (1)" in listing.notes[1]
    assert read(OPENADDRESSES + others, region="Ontario").streets == EXPECTED
    assert len(read(OPENADDRESSES + others, area=[]).streets) == 5
    assert read(OPENADDRESSES, area=["Scarborough"]).streets == EXPECTED


@pytest.mark.parametrize("text", [PUBLISHED["Address Points"].replace(': ""', ':\n""'), LINES])
def test_nothing_is_lost_where_one_block_meets_the_next(read, monkeypatch, text):
    for size in range(160, 260):
        monkeypatch.setattr(plaintext, "BLOCK", size)
        listing = read(text)
        assert (listing.streets, listing.problems) == (EXPECTED, [])


def test_a_bad_line_is_named_and_the_rest_are_read(read, monkeypatch):
    monkeypatch.setattr(plaintext, "BLOCK", 100)
    listing = read(OPENADDRESSES + "0,0,1,A ST,,Toronto,,,,,,extra\n")
    assert listing.streets == EXPECTED and listing.problems[0].startswith("line 6 has more cells")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", 'lacks "address" or "street"'),
        (b"Number,Street\n", "It has no rows"),
        (b"Address\nSam Lee\nPO Box 12", "2 rows with no street"),
        (b"Street,City\nBank St,Ottawa", r"outside the service area.*Ottawa"),
        (gzip.compress(OPENADDRESSES.encode())[:-20], "cut short"),
        (zipped({"a.csv": OPENADDRESSES})[:-30], "cut short"),
        (zipped({"points.shp": "x"}), "save a shapefile as CSV"),
        (b'{"type": "FeatureCollection", "features": []}', "not GeoJSON whose features"),
        (bytes(range(256)) * 9, "binary data"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_that_gives_no_list_is_refused_with_the_cause(tmp_path, data, cause):
    (path := tmp_path / "file").write_bytes(data)
    with pytest.raises(Unreadable, match=cause):
        read_addresses([path], area=AREA)


def test_a_list_has_a_limit(read, monkeypatch):
    monkeypatch.setattr(reading, "MOST_NUMBERS", 2)
    with pytest.raises(Unreadable, match="narrow the service area"):
        read(OPENADDRESSES)
