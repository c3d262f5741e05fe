import json
from argparse import ArgumentParser, ArgumentTypeError
from datetime import date, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from django.core.management import CommandError

from ori.management.base import StandaloneCommand
from tenants.scheduling.calendars.entries import CalendarUnavailable
from tenants.scheduling.calendars.ical import PATIENT_READING, read_calendar
from tenants.scheduling.calendars.occurrences import instant
from tenants.scheduling.calendars.remote import MAX_BYTES, TOO_LARGE
from tenants.scheduling.slots import YEARS, Span


class Command(StandaloneCommand):
    help = "Show the times that Ori takes to be busy in an ICS file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        for name, which in (("--from", "first"), ("--to", "last")):
            about = f"the {which} day shown, as 2027-03-01"
            parser.add_argument(name, type=_day, required=True, metavar="DATE", help=about)
        parser.add_argument("--zone", type=_zone, required=True, help="such as America/Toronto")
        parser.add_argument(
            "--owner",
            action="append",
            default=[],
            metavar="EMAIL",
            help="whose declined invitations are free, if the file does not say",
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object a span")

    def handle(self, *args: Any, **options: Any) -> None:
        path, zone = options["file"], options["zone"]
        if options["to"] < options["from"]:
            raise CommandError("--to is before --from.")
        window = Span.utc(
            instant(options["from"], zone), instant(options["to"] + timedelta(1), zone)
        )
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
            if len(data) > MAX_BYTES:
                raise CalendarUnavailable(TOO_LARGE)
            reading = read_calendar([data], window, zone, options["owner"], PATIENT_READING)
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}") from error
        except CalendarUnavailable as problem:
            raise CommandError(f"{path}: {problem}") from problem
        for span in sorted({span for _, span in reading.busy}):
            start, end = (each.astimezone(zone) for each in span)
            if options["json"]:
                self.stdout.write(json.dumps({"start": start.isoformat(), "end": end.isoformat()}))
            else:
                until = f"{end:%H:%M}" if end.date() == start.date() else f"{end:%a %Y-%m-%d %H:%M}"
                self.stdout.write(f"{start:%a %Y-%m-%d %H:%M} to {until}")
        if not (reading.busy or options["json"]):
            self.stdout.write("No busy times.")
        for remark in reading.remarks:
            self.stderr.write(remark)


def _day(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"write {text!r} as year-month-day") from None
    if day.year not in YEARS:
        raise ArgumentTypeError(f"the year must be from {YEARS[0]} to {YEARS[-1]}")
    return day


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ArgumentTypeError(f"{name!r} is not a time zone such as America/Toronto") from None
