from io import StringIO

import pytest
from django.core.management import call_command

from tenants.models import Tenant
from tenants.scope import across_tenants

HARBOUR = """\
slug: harbour
name: Harbour Plumbing and Heating
trades: [plumbing, heating]
owner: "+14165550111"
hours: {mon-fri: "08:00-17:00", sat: "09:00-13:00"}
area: [Toronto, L6T]  # and a postal prefix
arrival_window_minutes: 120
call_out_fee: $89
services:
  - name: Boiler repair
    examples: [The boiler won't light, It's banging]
    minutes: 120
    skill: gas
    questions: [How old is the boiler?]
  - name: sump pumps
    booking: decline
technicians:
  - {name: Mike, skills: [gas], hours: {wed-fri: "08:00-17:00"}}
  - {name: Raj}
"""


@pytest.fixture(autouse=True)
def operator(db):
    with across_tenants():
        yield


@pytest.fixture
def load(tmp_path):
    """Runs the command on this text, and gives all that it printed."""

    def load(text):
        file, printed = tmp_path / "business.yaml", StringIO()
        file.write_bytes(text.encode() if isinstance(text, str) else text)
        call_command("business", "import", str(file), stdout=printed, stderr=printed)
        return printed.getvalue()

    return load


@pytest.fixture
def harbour(load):
    load(HARBOUR)
    return Tenant.objects.get(slug="harbour")


def exported(slug="harbour"):
    printed = StringIO()
    call_command("business", "export", slug, stdout=printed)
    return printed.getvalue()
