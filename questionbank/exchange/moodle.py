"""Moodle XML."""

import base64
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from lxml import etree

from questionbank.content import markup
from questionbank.content.draft import Content, Draft, Format, Origin, Passage, Reading, written_format
from questionbank.validation.text.answers import truth_of

from . import lms
from .containers import xml_safe
from .gathering import Gathered
from .html_in import from_base64, markup_of
from .html_out import Xhtml, file_name

_TYPES = {"choice": "multichoice", "match": "matching", "truth": "truefalse", "number": "numerical"}
_TYPES |= {"words": "shortanswer", "essay": "essay"}


def read(name: str, quiz: Any) -> Reading:
    reading, gathered, category, count = Reading(), Gathered(), "", 0
    for element in quiz.iterchildren("question"):
        if (kind := element.get("type", "").lower()) == "category":
            category = element.findtext("category/text", "")
            continue
        count, text = count + 1, _rich(element.find("questiontext"), gathered, "auto")
        place = f"question {count} (line {element.sourceline})"
        if (image := element.findtext("image_base64", "")) or element.findtext("image", "").strip():  # Moodle 1.9's
            text = f"{text}\n{markup.written([gathered.picture(from_base64(image))])}"
        if kind == "description":
            reading.stray.append(Passage(markup.plain(text), place, "a description, which other questions may need"))
            continue
        try:
            content = _question(kind, text, element, gathered)
        except lms.Unsupported as reason:
            lms.note_unsupported(reading, text, place, reason)
            continue
        notes = [_rich(element.find(tag), gathered) for tag in ("generalfeedback", "graderinfo")]
        content.answer_text = "\n".join(filter(None, [*notes, content.answer_text]))
        identity, source = element.findtext("idnumber", "").strip(), element.findtext("questiontext/text", "")
        draft = Draft(content, Origin(name, place=place, external_id=identity, raw_text=source[:20_000]))
        tags = (tag.text.strip() for tag in element.iterfind("tags/tag/text") if (tag.text or "").strip())
        lms.file_under(draft, category, tags)
        reading.drafts.append(draft)
    gathered.finish(reading.drafts)
    return reading


def _rich(element: Any, gathered: Gathered, usual: str = "auto") -> str:
    if element is None or (text := element.find("text")) is None:
        return ""
    files = {
        f"{file.get('path', '/')}{file.get('name')}".lstrip("/"): file.text or "" for file in element.iterfind("file")
    }
    source = (text.text or "") + "".join(etree.tostring(child, encoding="unicode") for child in text)
    return markup_of(source, element.get("format", usual), gathered, lambda path: from_base64(files.get(path, "")))


def _question(kind: str, text: str, element: Any, gathered: Gathered) -> Content:
    def answer(source: Any) -> lms.Answer:
        words = _rich(source, gathered) if kind == "multichoice" else source.findtext("text", "").strip()
        notes = [lms.within(words, source.findtext("tolerance", "")), _rich(source.find("feedback"), gathered)]
        return lms.Answer(words, lms.number_in(source.get("fraction")), " ".join(filter(None, notes)))

    answers = [answer(source) for source in element.iterfind("answer")]
    marks = lms.marks_in(element.findtext("defaultgrade"))
    if kind == "multichoice":
        content = lms.as_choice(text, answers)
    elif kind == "truefalse":
        truths = [answer._replace(text=answer.text.capitalize()) for answer in answers]
        content = lms.as_short_answer(text, truths, Format.TRUE_FALSE)
    elif kind in ("shortanswer", "numerical"):
        content = lms.as_short_answer(text, answers, Format.NUMERIC if kind == "numerical" else None)
        units = (unit for unit in element.iterfind("units/unit") if lms.number_in(unit.findtext("multiplier"), 1) == 1)
        if unit := next((own.findtext("unit_name", "").strip() for own in units), ""):
            content.answer_text = "\n".join(filter(None, [f"The answer is in {unit}.", content.answer_text]))
    elif kind in ("matching", "match"):
        rows = element.iterfind("subquestion")
        pairs = [(_rich(row, gathered), row.findtext("answer/text", "").strip()) for row in rows]
        content = Content(text, pairs=pairs, format=Format.MATCH)
    elif kind == "essay":
        content = Content(text, format=written_format(marks))
    else:
        raise lms.Unsupported(f"Moodle's “{kind}” questions are not supported.")
    content.marks = marks
    return content


def write(drafts: Sequence[Draft]) -> bytes:
    quiz = etree.Element("quiz")
    for category, run in groupby(enumerate(drafts, 1), lambda pair: lms.category_of(pair[1])):
        _plain(etree.SubElement(quiz, "question", type="category"), "category", category)
        for number, draft in run:
            _write_question(quiz, number, draft)
    return bytes(etree.tostring(quiz, encoding="UTF-8", xml_declaration=True, pretty_print=True))


def _plain(parent: Any, tag: str, text: str, **attributes: str) -> Any:
    element = etree.SubElement(parent, tag, attributes)
    etree.SubElement(element, "text").text = xml_safe(text)
    return element


def _write_question(quiz: Any, number: int, draft: Draft) -> None:
    content, kind = draft.content, lms.kind_of(draft.content)
    xhtml = Xhtml(content.figures, lambda figure: f"@@PLUGINFILE@@/{file_name(figure)}")
    question = etree.SubElement(quiz, "question", type=_TYPES[kind])

    def rich(tag: str, text: str, **attributes: str) -> Any:
        element = _plain(question, tag, xhtml(text), format="html", **attributes)
        for figure in (figure for figure in content.figures if figure.sha256 in markup.pictures(text)):
            file = etree.SubElement(element, "file", name=file_name(figure), path="/", encoding="base64")
            file.text = base64.b64encode(figure.data or b"").decode()
        return element

    _plain(question, "name", " ".join(markup.plain(content.text).split())[:60] or f"Question {number}")
    rich("questiontext", content.text)
    rich("generalfeedback", content.answer_text)
    if content.marks:
        etree.SubElement(question, "defaultgrade").text = f"{content.marks:g}"
    if kind == "choice":
        for tag, text in (("single", "true"), ("shuffleanswers", "false"), ("answernumbering", "ABCD")):
            etree.SubElement(question, tag).text = text  # unshuffled, since an option may name the others
        for letter, text in (content.options or {}).items():
            rich("answer", text, fraction="100" if letter == content.key else lms.penalty_of(draft) or "0")
    elif kind == "truth":
        for truth in (True, False):
            is_right = truth == truth_of(content.accepted[0])
            _plain(question, "answer", str(truth).lower(), fraction="100" if is_right else "0")
    elif kind == "match":
        for left, right in content.pairs:
            _plain(rich("subquestion", left), "answer", right)
    else:
        for text in content.accepted:
            _plain(question, "answer", lms.without_wildcards(text), fraction="100", format="plain_text")
    tags = etree.SubElement(question, "tags")
    for tag in lms.tags_of(draft):
        _plain(tags, "tag", tag)
