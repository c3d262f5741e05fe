import time
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.db import connection

from ori.config import home
from ori.management.base import StandaloneCommand, prepare_database
from ori.ops import roles, schedules
from ori.ops.embedded import port
from ori.ops.embedded.supervisor import Processes, supervising, supervisor

USERNAME = "admin"
REPORT_EVERY_S = 15


class Command(StandaloneCommand):
    help = "Run everything: PostgreSQL, Redis, the web server and the workers. Ctrl-C stops it all."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--no-demo", action="store_true", help="create no demo businesses")

    def handle(self, *args: Any, **options: Any) -> None:
        processes = Processes(roles.commands())
        if not supervisor.is_running():
            processes.stop()  # An `ori up` that was killed leaves its own behind, on our port.
        port.require_free(settings.ORI_HOST, settings.ORI_PORT)
        with supervising(processes):
            login = self.prepare(demo=not (options.get("no_demo") or settings.ORI_PRODUCTION))
            self.progress("Starting the web server and the workers")
            processes.start()
            self.await_health(processes)
            self.announce(login)
            while True:
                time.sleep(0.5)
                processes.restart_the_dead()

    def prepare(self, *, demo: bool) -> str:
        self.progress(f"Starting the database (state is kept in {home.state_dir()})")
        prepare_database()
        self.progress("Checking the speech models")
        call_command("fetch_models")
        if demo:
            call_command("demo")
        schedules.sync(schedules.declared())
        password = superuser_password()
        connection.close()
        return password or f"(the one you set; `ori changepassword {USERNAME}` resets it)"

    def await_health(self, processes: Processes) -> None:
        report_at = time.monotonic() + REPORT_EVERY_S
        while waiting_for := port.still_waiting_for(settings.ORI_HOST, settings.ORI_PORT):
            processes.require_alive()
            if time.monotonic() > report_at:
                self.progress(f"Still waiting for: {', '.join(waiting_for)}")
                report_at += REPORT_EVERY_S
            time.sleep(0.25)

    def announce(self, password: str) -> None:
        self.stdout.write(
            f"\nOri is ready at {settings.ORI_PUBLIC_URL}\n\n"
            f"  Try it:    {settings.ORI_PUBLIC_URL}/admin/start/\n"
            f"  Studio:    {settings.ORI_PUBLIC_URL}/studio/\n"
            f"  Admin:     {settings.ORI_PUBLIC_URL}/admin/\n"
            f"  Username:  {USERNAME}\n"
            f"  Password:  {password}\n\n"
            "Ctrl-C stops everything.\n"
        )
        self.stdout.flush()

    def progress(self, message: str) -> None:
        self.stderr.write(message, style_func=str)


def superuser_password() -> str | None:
    """The generated password, creating its user if need be; None once it has been changed."""
    password = home.stored_secret(home.PASSWORD_FILE, entropy_bytes=12)
    users = get_user_model().objects
    if user := users.filter(username=USERNAME).first():
        return password if user.check_password(password) else None
    users.create_superuser(USERNAME, password=password)
    return password
