"""A blind round as a folder that a solver fills in."""

import json
from pathlib import Path

from questionbank import api as bank
from questionbank.base.decoding import read_text
from questionbank.base.errors import UnusableInput
from questionbank.management.base import read_file
from review import api
from review.models import Round
from review.releasing.edition import image_path
from review.releasing.layout import as_json

NAME = "round.json"


def write(round: Round, folder: Path) -> None:
    if (folder / NAME).exists():
        raise UnusableInput(f"{folder / NAME} already exists, and may hold answers. Choose another folder.")
    rows = []
    (folder / "images").mkdir(exist_ok=True)
    for answer in round.answers.all():
        sheet = api.sheet_for(answer)
        images = {image_path(figure): figure.data for figure in bank.with_picture_bytes(sheet.content).figures}
        for path, data in images.items():
            (folder / path).write_bytes(data or b"")
        given = {"answer": answer.text, "reasoning": answer.reasoning}
        rows.append({"id": sheet.label, **sheet.as_json(), "images": list(images), **given})
    (folder / NAME).write_bytes(as_json(rows))


def save(round: Round, path: Path) -> None:
    path = path / NAME if path.is_dir() else path
    try:
        rows = json.loads(read_text(path.name, read_file(path)), parse_int=str, parse_float=str)
        given = [(row["id"], str(row["answer"] or ""), str(row["reasoning"] or "")) for row in rows]
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise UnusableInput(f"{path} must be a JSON list with id, answer and reasoning in each row: {error}") from error
    answers = {answer.item.label: answer for answer in round.answers.select_related("item")}
    if unknown := [label for label, _, _ in given if not isinstance(label, str) or label not in answers]:
        raise UnusableInput(f"{path} answers question {unknown[0]}, which is not in this round.")
    for label, text, reasoning in given:
        api.save_answer(answers[label], text, reasoning)
