from typing import Any

from django.core.management.base import CommandParser

from questionbank.management.base import ParchaCommand, add_json_flag
from questionbank.validation.text import embedding


class Command(ParchaCommand):
    help = "Fetch the small model (23 MB, from Hugging Face) that helps with topics and reworded duplicates."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--check", action="store_true", help="only say whether it is there")
        add_json_flag(parser)

    def run(self, **options: Any) -> None:
        if not options["check"]:
            embedding.fetch_model()
        is_ready, folder = embedding.load_encoder() is not None, embedding.model_folder()
        if options["json"]:
            self.write_json({"model": embedding.MODEL, "ready": is_ready, "folder": str(folder)})
        elif is_ready:
            self.stdout.write(f"{embedding.MODEL} is ready, in {folder}")
        else:
            self.stdout.write(f"{embedding.MODEL} is not in {folder}. Topics and duplicates go by words alone.")
