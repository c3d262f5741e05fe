from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.utils import timezone

from tenants.management.base import OPERATOR, PersonCommand
from tenants.privacy.erasure import erase, obstacles
from tenants.privacy.office import still_to_come
from tenants.privacy.registry import Dossier

TO_COME = "They have an appointment to come. To cancel it, add --cancel-appointments."


class Command(PersonCommand):
    help = "List what a business holds about one person and, with --yes, erase it for good."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        for flag, purpose in {
            "--yes": "erase what is listed",
            "--cancel-appointments": "cancel those that are still to come",
            "--opt-out": "keep their number, so that it is never texted or rung again",
        }.items():
            parser.add_argument(flag, action="store_true", help=purpose)

    def act(self, dossier: Dossier, **options: Any) -> None:
        now, cancel = timezone.now(), options["cancel_appointments"]
        waits = obstacles(dossier, now)
        if not cancel and still_to_come(dossier, now).exists():
            waits.append(TO_COME)
        if not options["yes"]:
            self.stdout.write("\n".join([*waits, "Nothing was erased. To erase it, add --yes."]))
        elif waits:
            raise CommandError(" ".join([*waits, "Nothing was erased."]))
        else:
            opt_out = options["opt_out"]
            erase(dossier, by=OPERATOR, now=now, cancel_appointments=cancel, opt_out=opt_out)
            self.stdout.write("Erased.")
