import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from ori.management.base import StandaloneCommand, prepare_database
from ori.ops import roles, schedules
from ori.ops.embedded import port


class Command(StandaloneCommand):
    help = "Run one role in the foreground, for systemd, Docker or another supervisor."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("role", choices=list(roles.commands()))

    def handle(self, *args: Any, role: str, **options: Any) -> None:
        if role == "web":
            port.require_free(settings.ORI_HOST, settings.ORI_PORT)
        prepare_database()
        if role == "voice":
            call_command("fetch_models")
        if role == "schedule":
            schedules.sync(schedules.declared())
        connection.close()
        # The role takes over this process, so the supervisor's signals reach it directly.
        command = roles.commands()[role]
        os.execvpe(command[0], command, roles.environment(role))
