"""What `ori export_person` and `ori erase_person` share."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from tenants.management.lookup import tenant_called
from tenants.privacy.erasure import CannotErase
from tenants.privacy.gathering import tally
from tenants.privacy.people import CannotName, find_person
from tenants.privacy.registry import Dossier
from tenants.scope import tenant_scope

OPERATOR = "An operator, by command"


class PersonCommand(BaseCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("who", help="a phone number, a WhatsApp id or an email address")
        parser.add_argument("--tenant", required=True, help="the business's slug")
        parser.add_argument(
            "--also",
            action="append",
            default=[],
            metavar="KEY",
            help="a possible match that is the same person; repeat it for several",
        )

    def handle(self, *args: Any, who: str, tenant: str, also: list[str], **options: Any) -> None:
        business = tenant_called(tenant)
        try:
            with tenant_scope(business):
                person = find_person(business, who, also=also)
                counts = tally(person.dossier, unmask=True)
                for title, count in counts.items():
                    self.stdout.write(f"{count:>7,}  {title}")
                for each in person.lookalikes:
                    if each.key not in also:
                        left_out = f"{each.title}. {each.detail}"
                        self.stdout.write(f"Left out without --also {each.key}: {left_out}")
                if not counts:
                    raise CommandError(f"{business} holds nothing under that.")
                self.act(person.dossier, **options)
        except (CannotName, CannotErase) as problem:
            raise CommandError(str(problem)) from problem

    def act(self, dossier: Dossier, **options: Any) -> None:
        raise NotImplementedError
