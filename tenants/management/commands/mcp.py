import asyncio
import sys
from argparse import ArgumentParser
from contextlib import redirect_stdout
from typing import Any

from django.core.management import BaseCommand

from tenants.api.mcp.server import server_for
from tenants.api.mcp.stdio import serve
from tenants.management.base import tenant_called
from tenants.models.api_keys import Area
from tenants.scope import tenant_scope


class Command(BaseCommand):
    help = "Serve one business's records to an MCP client over standard input and output."
    # A client gives a server only so long to start.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--tenant", required=True, help="the business's slug")

    def handle(self, *args: Any, **options: Any) -> None:
        # Once it is serving, the SDK keeps stray output off the wire itself.
        with redirect_stdout(sys.stderr):
            tenant = tenant_called(options["tenant"])
            server = server_for(frozenset(Area))
        with tenant_scope(tenant):
            asyncio.run(serve(server))
