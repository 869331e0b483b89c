"""A language model drafts one question: from the textbook or from examples on the web, and then solves it blind.

Only our own words and an admin's guidance are instructions. Everything else reaches the model as quoted data.
"""

import re
from typing import Any

from pydantic import BaseModel, create_model
from rapidfuzz import fuzz

from papers.blueprints.model import FORMAT_NOUNS, fold
from questionbank.assistants import LanguageModel, SearchResult, WebSearch
from questionbank.base.errors import BadReply, Unavailable
from questionbank.content import codes
from questionbank.content.draft import Content, Draft, Finding, Format
from questionbank.content.markup import plain
from questionbank.content.words import LANGUAGE_NAMES
from questionbank.validation.text.answers import same_answer

from .drafted import BY_FORMAT, CITE, WRITE, NewQuestion, Wish, draft_of
from .solving import solve
from .textbook import Chapter

TOO_CLOSE = 85
FEWEST_WORDS = 6  # a shorter question is judged with its numbers, since all drills share their words

_CHOOSE = (
    "You help a teacher set an exam. Of the numbered examples, choose the one that best suits what is wanted, and "
    "name the concept that it tests in one line. Choose 0 if none holds a suitable question."
)
_TASK = (
    "You help a teacher set an exam. Write one new question as wanted. If an example is given, test the same concept "
    "with other words, other numbers and another setting. Repeat nothing in already_written."
)


# No reply has a limit on length: with a long one, llama.cpp gives up holding the model to the schema.
class Choice(BaseModel):
    best: int
    concept: str


def _shape_for(form: Format, *, must_cite: bool) -> type[NewQuestion]:
    """With what this draft needs made compulsory, since a model leaves out what it may."""
    names = [{Format.MCQ: "options", Format.CASE_STUDY: "parts", Format.MATCH: "pairs"}.get(form)]
    if must_cite:
        names.append("citation")
    needed: dict[str, Any] = {name: (NewQuestion.model_fields[name].annotation, ...) for name in names if name}
    return create_model("NewQuestion", __base__=NewQuestion, **needed)


class Researcher:
    def __init__(self, model: LanguageModel, search: WebSearch | None) -> None:
        self.model, self.search = model, search
        self.why_no_search = "No web search is connected."

    def draft(
        self,
        wish: Wish,
        guidance: str = "",
        already_written: tuple[str, ...] = (),
        chapter: Chapter | None = None,
        excerpt: str = "",
    ) -> Draft:
        """With a `chapter`, it is written from that `excerpt`, and the web is not asked.

        Raises `BadReply` for a draft that is of no use, and `Unavailable` when the model is.
        """
        wanted = {name: value for name, value in vars(wish).items() if value and name not in ("label", "place")}
        wanted |= {"format": FORMAT_NOUNS[wish.format], "part_marks": wish.parts}
        examples = [] if chapter else self._examples(wish)
        example, concept = self._best(wanted, examples)
        data = {"wanted": wanted, "concept": concept, "example": example and example.text}
        instructions = [_TASK, WRITE, BY_FORMAT[wish.format]]
        if wish.language:
            instructions.append(f"Write it all in {LANGUAGE_NAMES[wish.language]}.")
        if chapter:
            instructions.append(CITE)
            data["textbook"] = excerpt
        if guidance:
            instructions.append(f"\n\nThe school's guidance:\n{guidance}")
        shape = _shape_for(wish.format, must_cite=chapter is not None)
        reply = self.model.ask(" ".join(instructions), data | {"already_written": already_written}, shape)
        alone = "The search found no suitable example." if self.search else self.why_no_search
        draft = draft_of(
            reply,
            wish,
            chapter,
            model=self.model.name or "unnamed",
            concept=concept or reply.concept,
            basis=f"Based on an example at {example.url}" if example else f"Written from the syllabus alone. {alone}",
            links=[source.url.replace("\0", "") for source in examples],
        )
        if any(is_too_close(draft.content.whole_text, source.text) for source in examples):
            raise BadReply("A draft was too close to a page that it was based on, and was thrown away.")
        second, findings = self._second_look(draft.content, reply.answer)
        draft.origin.details["second_solution"] = second.replace("\0", "")
        draft.findings += findings
        return draft

    def _best(self, wanted: dict[str, Any], examples: list[SearchResult]) -> tuple[SearchResult | None, str]:
        """The example that suits, if one does, and the concept that it tests."""
        if not examples:
            return None, ""
        numbered = [{"number": n, "title": e.title, "text": e.text} for n, e in enumerate(examples, 1)]
        choice = self.model.ask(_CHOOSE, {"wanted": wanted, "examples": numbered}, Choice)
        return (examples[choice.best - 1], choice.concept) if 1 <= choice.best <= len(examples) else (None, "")

    def _examples(self, wish: Wish) -> list[SearchResult]:
        about = f"{wish.exam} {f'class {wish.grade} ' if wish.grade else ''}{wish.subject}"
        broad = f"{about} {wish.chapter} {wish.topic} {wish.difficulty} {FORMAT_NOUNS[wish.format]} with answer"
        narrow = f'{wish.subject} "{wish.topic or wish.chapter or wish.exam}" exam question'
        try:
            return (self.search.find(" ".join(broad.split())) or self.search.find(narrow)) if self.search else []
        except Unavailable as error:  # it has been tried twice, so the remaining drafts do not wait for it
            self.search, self.why_no_search = None, str(error)
            return []

    def _second_look(self, content: Content, answer: str) -> tuple[str, list[Finding]]:
        """What the model makes of the question without its key. A failure here loses no draft."""
        try:
            second = solve(self.model, content)
        except (BadReply, Unavailable) as error:
            return "", [
                Finding(codes.MODEL_DISAGREES, f"Its answer could not be checked a second time. {error}", field="key")
            ]
        said = second.answer.replace("\0", "")
        if same_answer(said, content.key or answer):
            return f"Solved again without its key, it gave the same answer: {said}", []
        if content.format.response_type == "written" or content.pairs:  # two wordings of one answer differ too
            return f"Solved again without its key, it gave: {said}", []
        message = f"Solved again without its key, it gave “{said[:200]}”, not “{(content.key or answer)[:200]}”."
        return f"{second.working} Answer: {said}", [
            Finding(codes.MODEL_DISAGREES, message.replace("\0", ""), field="key")
        ]


def is_too_close(question: str, source: str) -> bool:
    """Whether the source holds nearly the same words, even around other numbers."""
    ours, theirs = fold(plain(question)), fold(source)
    bare = [" ".join(re.sub(r"\d+", " ", text).split()) for text in (ours, theirs)]
    if len(bare[0].split()) < FEWEST_WORDS:
        return bool(ours) and f" {ours} " in f" {theirs} "
    compare = fuzz.partial_ratio if len(bare[1].split()) >= FEWEST_WORDS else fuzz.ratio
    return compare(*bare) >= TOO_CLOSE
