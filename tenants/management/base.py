"""What the commands that work on one business, or on one person, share."""

import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from tenants.models import Tenant
from tenants.privacy.erasure import CannotErase
from tenants.privacy.gathering import tally
from tenants.privacy.people import CannotName, find_person
from tenants.privacy.registry import Dossier
from tenants.scope import across_tenants, tenant_scope


def tenant_called(slug: str) -> Tenant:
    """The business that a command names. On a new installation, naming a demo one creates them."""
    with across_tenants():
        if slug.startswith("demo-") and not Tenant.objects.exists():
            call_command("demo", stdout=sys.stderr)
        if tenant := Tenant.objects.filter(slug=slug).first():
            return tenant
        known = ", ".join(Tenant.objects.values_list("slug", flat=True)[:20])
    hint = f"There are: {known}." if known else "Run `ori demo` to create some."
    raise CommandError(f"No tenant is called {slug!r}. {hint}")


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
