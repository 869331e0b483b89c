from typing import Any

from django.core.management.base import CommandParser

from questionbank import api
from questionbank.management.base import ParchaCommand


class Command(ParchaCommand):
    help = "Lets a locked-out admin back in: makes the account an active admin, and prints a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def run(self, **options: Any) -> None:
        password = api.restore_admin(options["username"])
        self.say(f"{options['username']} is an admin. Log in with this password, then change it:")
        self.stdout.write(password)
