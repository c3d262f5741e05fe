import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def test_every_setting_is_documented():
    source = (ROOT / "ori/settings.py").read_text()
    read = set(re.findall(r'(?<!setdefault)\(\s*"([A-Z0-9_]+)"', source))
    documented = set(re.findall(r"`(\w+)`", (ROOT / "docs/configuration.md").read_text()))

    assert read - documented == {"ORI_PROCESS"}  # Ori sets that one itself.


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / (target or page.name)
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", linked.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_files_that_it_names_exist(page):
    named = re.findall(
        r"`((?:ori|tenants|knowledge|outreach|calls|referee|tests)/[a-z_/.]+)`", page.read_text()
    )

    assert [path for path in named if not (ROOT / path).exists()] == []
