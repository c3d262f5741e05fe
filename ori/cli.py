"""The `ori` command: Django's own, except that it starts what a subcommand needs."""

import os
import signal
import sys
from typing import Any

from django.core.management import BaseCommand, ManagementUtility

from ori.config.home import SetupError
from ori.management.base import StandaloneCommand, start_stores
from ori.ops.upgrading import Migrate, migrate_if_needed

# Django's own commands, which cannot say so by their class.
NEED_NOTHING = {
    "check",
    "collectstatic",
    "compilemessages",
    "diffsettings",
    "findstatic",
    "makemessages",
    "startapp",
}
NEED_THE_SCHEMA_AS_IT_IS = {
    "dbshell",
    "makemigrations",
    "migrate",
    "optimizemigration",
    "showmigrations",
    "sqlmigrate",
    "squashmigrations",
}


class Ori(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        command = Migrate() if subcommand == "migrate" else super().fetch_command(subcommand)
        if isinstance(command, StandaloneCommand) or subcommand in NEED_NOTHING:
            return command
        execute = command.execute

        # This runs once the arguments are parsed, so --help and a mistyped option start nothing.
        def prepare_then_execute(*args: Any, **options: Any) -> str | None:
            start_stores()
            if subcommand not in NEED_THE_SCHEMA_AS_IT_IS:
                migrate_if_needed()
            return execute(*args, **options)

        command.execute = prepare_then_execute  # type: ignore[method-assign]
        return command


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ori.settings")
    try:
        Ori().execute()
    except SetupError as error:
        sys.exit(f"ori: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain again as it flushed on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)
