import threading
import uuid
from wsgiref.simple_server import make_server

import icalendar
import pytest
import radicale
import radicale.config
import requests

from tenants.models import Calendar
from tenants.scheduling.calendars import fetching
from tenants.scheduling.calendars import google as google_client
from tests.standins.google_calendar import GoogleCalendar


@pytest.fixture(autouse=True)
def loopback_calendars(settings, monkeypatch):
    settings.ORI_ALLOW_PRIVATE_URLS = True
    monkeypatch.setattr(fetching, "DEADLINE_S", 30)  # A busy machine is not a failing calendar.
    monkeypatch.setattr(google_client, "BACKOFF_S", (0, 0))


@pytest.fixture
def connect(plumbing):
    def connect(kind, **fields):
        fields.setdefault("technician", plumbing.technician_set.first())
        return Calendar.objects.create(tenant=plumbing, kind=kind, **fields)

    return connect


@pytest.fixture
def google(settings, connect):
    with GoogleCalendar() as server:
        settings.GOOGLE_CALENDAR_URL = f"{server.url}/calendar/v3"
        settings.GOOGLE_TOKEN_URL = f"{server.url}/token"
        connect("google", address=server.calendar_id, secret=server.key_file)
        yield server
    google_client._credentials.cache_clear()


@pytest.fixture(scope="package")
def radicale_url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("radicale")
    (folder / "users").write_text("sam:pass-word")
    config = radicale.config.load()
    config.update(
        {
            "storage": {"filesystem_folder": str(folder)},
            "auth": {
                "type": "htpasswd",
                "htpasswd_filename": str(folder / "users"),
                "htpasswd_encryption": "plain",
                "delay": "0",
            },
        },
        "test",
        privileged=True,
    )
    with make_server("127.0.0.1", 0, radicale.Application(config)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


class DavCalendar:
    """A new calendar on Radicale, as its owner reaches it with no help from Ori."""

    def __init__(self, server):
        self.url = f"{server}/sam/{uuid.uuid4().hex}/"
        self._request("MKCALENDAR")

    def add_event(self, document):
        self._request("PUT", f"{uuid.uuid4().hex}.ics", data=document.encode())

    def events(self):
        return icalendar.Calendar.from_ical(self._request("GET").content).events

    def edit(self, uid, start, end, **fields):
        calendar = icalendar.Calendar.from_ical(self._request("GET", f"{uid}.ics").content)
        [event] = calendar.events
        event.start, event.end = start, end
        for name, value in fields.items():
            event.pop(name, None)
            event.add(name, value)
        self._request("PUT", f"{uid}.ics", data=calendar.to_ical())

    def delete(self, uid):
        self._request("DELETE", f"{uid}.ics")

    def replace(self):
        self._request("DELETE")
        self._request("MKCALENDAR")

    def _request(self, method, name="", **options):
        response = requests.request(
            method, self.url + name, auth=("sam", "pass-word"), timeout=60, **options
        )
        response.raise_for_status()
        return response


@pytest.fixture
def dav(radicale_url, connect):
    calendar = DavCalendar(radicale_url)
    connect("caldav", address=calendar.url, username="sam", secret="pass-word")
    return calendar
