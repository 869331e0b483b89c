from typing import Any

from django.core.management.base import CommandParser

from questionbank.base import ocr_data
from questionbank.management.base import ParchaCommand, add_json_flag
from questionbank.validation.text import embedding


class Command(ParchaCommand):
    help = "Fetches the meaning model (23 MB, from Hugging Face), or the data for Hindi and Urdu scans."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--check", action="store_true", help="only say whether it is there")
        parser.add_argument(
            "--ocr", action="store_true", help="instead, the data for Hindi and Urdu scans (from GitHub)"
        )
        add_json_flag(parser)

    def run(self, **options: Any) -> None:
        if options["ocr"]:
            self.fetch_ocr_data(**options)
        else:
            self.fetch_meaning_model(**options)

    def fetch_ocr_data(self, **options: Any) -> None:
        if not options["check"]:
            ocr_data.fetch()
        missing, folder = ocr_data.missing(), ocr_data.folder()
        if options["json"]:
            self.write_json({"ready": not missing, "missing": missing, "folder": str(folder)})
        elif missing:
            self.stdout.write(f"The data for {' and '.join(missing)} is not in {folder}. Scans are read in English.")
        else:
            self.stdout.write(f"The data for Hindi and Urdu is ready, in {folder}")

    def fetch_meaning_model(self, **options: Any) -> None:
        if not options["check"]:
            embedding.fetch_model()
        is_ready, folder = embedding.load_encoder() is not None, embedding.model_folder()
        if options["json"]:
            self.write_json({"model": embedding.MODEL, "ready": is_ready, "folder": str(folder)})
        elif is_ready:
            self.stdout.write(f"{embedding.MODEL} is ready, in {folder}")
        else:
            self.stdout.write(f"{embedding.MODEL} is not in {folder}. Topics and duplicates go by words alone.")
