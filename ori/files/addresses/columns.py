"""What each publisher calls the parts of an address. The first heading with a value counts.

The names are those of OpenAddresses, Statistics Canada's Open Database of Addresses and National
Address Register, the US National Address Database, Toronto's Address Points and owners' sheets.
"""


def _listed(headings: str) -> list[str]:
    return [each.strip() for each in headings.split(",")]


_PARTS = {
    "address": """address, full address, street address, service address, site address,
        civic address, property address, address 1, address line 1, address_full, full_addr,
        fulladdr, adresse, shipping address, billing address""",
    "street": """street, street name, StNam_Full, linear_name_full, lfname, full street name,
        full_road_name, std_street, official_street_name, mail_street_name, str_name_pcs, str_name,
        St_Name, linear_name, road name, road, rue, nom de rue""",
    "number": """number, house number, house no, street number, street_no, street #, civic number,
        civic_no, address_number, AddNo_Full, Add_Number, addrnum, house, no, num, numéro""",
    "suffix": "civic_no_suffix, civic number suffix, AddNum_Suf, number suffix",
    "before": "St_PreDir, predir, prefix direction",
    "type before": "St_PreTyp",
    "type": """street type, official_street_type, mail_street_type, str_type_pcs, str_type,
        St_PosTyp, linear_name_type, street suffix""",
    "direction": """street direction, street dir, official_street_dir, mail_street_dir,
        str_dir_pcs, str_dir, St_PosDir, linear_name_dir, direction""",
    "town": "town, city, town/city, city/town, city_pcs, Post_City, mail_mun_name, locality, ville",
    "municipality": "csd_eng_name, csdname, Inc_Muni, municipality_name, mun_name, municipality",
    "region": "province, state, region, prov, state/province, mail_prov_abvn, pruid, prov_code",
}
COLUMNS = {part: _listed(headings) for part, headings in _PARTS.items()}

PLACE = "place"
COLUMNS[PLACE] = ["address", *COLUMNS["street"], *COLUMNS["address"][1:]]
