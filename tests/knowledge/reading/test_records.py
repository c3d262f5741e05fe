import pytest

from knowledge.reading.formats import read

CLEAN = 'id,title,text\n7,Café,"We open at 8, daily."\n8,Fees,Visits cost $89.\n'
EXPECTED = [("7", "Café", "We open at 8, daily."), ("8", "Fees", "Visits cost $89.")]


def rows(name, data):
    return [
        str(each) if isinstance(each, Exception) else (each.name, each.title, each.blocks[0].text)
        for each in read(name, data)
    ]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        f"```csv\n{CLEAN}```\n".encode(),
        CLEAN.replace(" ", "\xa0").replace("Fees", "\x1b[32mFees\x1b[0m\0").encode(),
        CLEAN.replace("\n", "\r\n").encode("windows-1252"),
        CLEAN.replace("\n", "\r").encode(),
        "sep=;\nid;title;text\n7;Café;We open at 8, daily.\n8;Fees;Visits cost $89.".encode(),
        "Text\tID\tTitle\nWe open at 8, daily.\t7\tCafé\nVisits cost $89.\t8\tFees\n".encode(),
        CLEAN.replace('daily."', 'daily."  ').replace("8,Fees", "--,--,--\n8,Fees").encode(),
        f"Our answers,,\n,,\n{CLEAN},,\n\n".encode(),
        CLEAN.replace("id,title,text", " ID , Question , Answer ").encode(),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved):
    assert rows("faq.csv", saved) == EXPECTED


def test_bad_rows_of_a_table_are_named_and_the_rest_go_on():
    table = f'{CLEAN}7,Again,Twice over.\n9,Commas,One, two\n10,Blank,\n11,Cut,"never closed\n'
    assert rows("faq.csv", table.encode()) == [
        *EXPECTED,
        'line 4 repeats the id "7" of line 2',
        "line 5 has more cells than the header: quote text that holds ','",
        'line 6 has no "text"',
        "line 7 has a quotation mark that is unclosed or misplaced",
    ]


def test_json_lines_take_any_case_and_numeric_ids_and_survive_a_bad_line():
    lines = (
        '{"ID": 7, "Title": "Café", "TEXT": "We open at 8, daily."}\n\n{oops\n[1]\n{"text": "Hi"}'
    )
    first, broken, not_an_object, unnamed = rows("faq.jsonl", lines.encode())
    assert first == EXPECTED[0]
    assert broken.startswith("line 3 is not one JSON object")
    assert not_an_object == "line 4 is not one JSON object"
    assert unnamed[0] == "faq.jsonl#4"
