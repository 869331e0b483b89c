"""What a paper's headings and instructions say of its questions: how many there are, and what each is worth."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from questionbank.content.numerals import COUNTS

from ..types import Line
from ..wording import HEADING, NUMBER, PART, QUESTION_RANGE, value_of

MOST_FOR_ONE = 6  # a heading's larger amount is its group's total, unless it says "each"
_I = re.IGNORECASE
_COUNT = rf"(\d{{1,3}}|{'|'.join(COUNTS)})"
_AMOUNT = re.compile(
    rf"(?<![\d.\-−–])(\d{{1,3}}(?:\.5)?|½|half|{'|'.join(COUNTS[:10])})\)?[ -]*"
    r"(?:marks?\b|(?:credit|score|point)s?\b|markers?\b|(?-i:M)\b)",
    _I,
)
_EACH = re.compile(r"\b(?:each|every|a correct|per question)\b|marks?[ -]+questions?\b|\bmarkers?\b", _I)
_NOT_THE_MARKS = re.compile(
    r"\b(?:with|having) sub.*|\b(?:internal|overall) choice.*"
    r"|[^,;]*\b(?:wrong|incorrect|negative|deduct|unanswered)[^,;]*",
    _I,
)
_PRODUCT = re.compile(r"(\d{1,2}(?:\.5|½)?|½) ?M? ?[x×X*] ?(\d{1,2}(?:\.5|½)?|½) ?[MQ]? ?= ?(\d{1,3})")
_SECTION = re.compile(r"\b(?i:section|part)\s*[-–]?\s*[‘'(]?([A-H]|[IVX]{1,3})\b")
_ONE_QUESTION = re.compile(r"\b(?:question|Q\.?)\s*(?:number|no\.?)?\s*(\d{1,3})\b(?! marks?)", _I)
_SPAN = re.compile(r"(\d{1,3})(?: ?(?:to|-|–) ?(\d{1,3}))?")
_QUESTION_LIST = re.compile(
    r"\bquestions? (?:numbers? |nos?\.? ?)?(?:from )?((?:\d{1,3} ?(?:to|-|–|,|and|&) ?)+\d{1,3})\b(?! marks?)", _I
)
_QUESTION_COUNT = re.compile(rf"\b{_COUNT} (?:compulsory )?questions\b", _I)
_WHOLE_PAPER = re.compile(r"\b(?:paper|booklet|test|in all|in total|there are)\b", _I)
_COUNT_FIELD = re.compile(r"(?:total|no\.?|number) (?:no\.? |number )?(?:of )?questions\s*[:\-–=]\s*(\d{1,3})", _I)
_MAXIMUM = re.compile(r"(?:max(?:imum|\.)? ?marks?|total marks|full marks|\bM\.? ?M\.?)\s*[:\-–=.]*\s*(\d{2,3})\b", _I)
_MARKS_FIELD = re.compile(r"marks\s*[:=\-–]+\s*(\d{1,3})\b(?! ?[x×X*])", _I)
_ANY = re.compile(rf"\b(?:any|only)\s+{_COUNT}\b", _I)
_SENTENCE_END = re.compile(
    r"(?<=[a-z)]{2}[.;])\s+(?=[A-Z(\d])(?<![Nn]os\. )(?<![Nn]o\. )(?<!ues\. )|(?<!in )(?=\bSection\b)"
)


@dataclass
class Group:
    """The questions under one heading, and what it says of them."""

    name: str = ""
    each: float | None = None
    total: float | None = None
    factors: tuple[float, ...] = ()  # of "5 × 2 = 10": the count and the marks, in either order
    to_attempt: int | None = None


@dataclass(frozen=True)
class Span:
    first: int
    last: int
    marks: float
    section: str = ""


@dataclass
class Statements:
    count: int | None = None
    maximum: float | None = None
    every_question: float | None = None
    sections: dict[str, float] = field(default_factory=dict)
    spans: list[Span] = field(default_factory=list)
    offers_choice: bool = False  # not every question is to be attempted
    amounts: set[int] = field(default_factory=set)  # every "Marks: 12", whatever it is the total of
    gives_marks: bool = False
    has_restarted: bool = False

    def marks_for(self, number: int, section: str, group: Group) -> float | None:
        for span in reversed(self.spans):
            if span.first <= number <= span.last and (span.section in ("", section) or not self.has_restarted):
                return span.marks
        return group.each or self.sections.get(section) or self.every_question

    def restart(self) -> None:
        """The numbering has begun again, so a number alone no longer says which question is meant."""
        self.has_restarted = True
        self.spans = [span for span in self.spans if span.section]

    def read_general(self, lines: Sequence[Line]) -> None:
        """The head of the paper and its instructions."""
        text = " ".join(line.plain for line in lines)
        if self.maximum is None and len(maxima := set(_MAXIMUM.findall(text))) == 1:
            self.maximum = float(maxima.pop())
        self.amounts.update(int(amount) for amount in _MARKS_FIELD.findall(text))
        if self.count is None and (count := _COUNT_FIELD.search(text)):
            self.count = int(count[1])
        for item in _items(lines):
            self._read_item(_MAXIMUM.sub("", item), None)

    def read_heading(self, lines: Sequence[Line], group: Group) -> None:
        """A heading and the directions under it."""
        for item in _items(lines):
            self._read_item(_MARKS_FIELD.sub(r"\1 marks", _MAXIMUM.sub(r"\1 marks", item)), group)

    def _read_item(self, item: str, group: Group | None) -> None:
        section, spans = "", list[tuple[int, int]]()
        for sentence in _SENTENCE_END.split(item):
            if named := _SECTION.search(sentence):
                section, spans = named[1], []
            spans = _spans(sentence) or spans
            self._read_counts(sentence, group, is_whole=not section and not spans)
            amounts = [_number(amount) for amount in _AMOUNT.findall(_NOT_THE_MARKS.sub("", sentence))]
            product = _PRODUCT.search(sentence)
            if product and group and not (amounts and _EACH.search(sentence)):
                group.factors, group.total = (value_of(product[1]), value_of(product[2])), float(product[3])
                self.gives_marks = True
            elif amounts:
                self._read_amounts(sentence, amounts, spans, section, group)

    def _read_counts(self, sentence: str, group: Group | None, *, is_whole: bool) -> None:
        if (chosen := _ANY.search(sentence)) and re.search(r"attempt|answer|do\b|solve|write", sentence, _I):
            self.offers_choice = True
            if group:
                group.to_attempt = int(_number(chosen[1]))
        count = _QUESTION_COUNT.search(sentence)
        is_of_a_kind = re.search(r"marks? each|choice|attempt|each section|subject", sentence, _I)
        if count and is_whole and not group and not is_of_a_kind and _WHOLE_PAPER.search(sentence):
            self.count = self.count or int(_number(count[1]))

    def _read_amounts(
        self, sentence: str, amounts: list[float], spans: list[tuple[int, int]], section: str, group: Group | None
    ) -> None:
        is_each = bool(_EACH.search(sentence))
        has_total = len(amounts) == 2 and 0 < 2 * min(amounts) < max(amounts) and len(_EACH.findall(sentence)) == 1
        if has_total and len(spans) < 2:
            amounts = [min(amounts)]  # the other is the total, as in "2 marks each, 10 marks in all"
        if spans and len(amounts) in (1, len(spans)) and (is_each or max(amounts) <= MOST_FOR_ONE):
            for position, (first, last) in enumerate(spans):
                self.spans.append(Span(first, last, amounts[position % len(amounts)], "" if group else section))
        elif len(set(amounts)) > 1:
            return
        elif group and (is_each or (amounts[0] <= MOST_FOR_ONE and re.search(r"(?i)short|long", sentence))):
            group.each = amounts[0]
        elif group:
            group.total = amounts[0]
        elif section and (is_each or amounts[0] <= MOST_FOR_ONE):
            self.sections[section] = amounts[0]
        elif is_each and re.search(r"(?:each|every|all|a) (?:the )?(?:correct|question|item|MCQ)", sentence, _I):
            self.every_question = amounts[0]
        else:
            return
        self.gives_marks = True


def speaks_of_marks(text: str) -> bool:
    return bool(_AMOUNT.search(text) or _PRODUCT.search(text))


def without_marks(line: Line) -> Line:
    """A direction without the "(5 × 1 = 5)" that closes it."""
    closing = re.search(
        r"\s*[\[(][^()\[\]]*(?:marks?|\d ?M|= ?\d+)[^()\[\]]*[\])]\s*$|\t[\d x×X=]+M?$", line.masked, _I
    )
    return line.cut(0, closing.start()) if closing else line


def _items(lines: Sequence[Line]) -> Iterator[str]:
    """Each instruction whole, however many lines it runs over."""
    item = ""
    for line in lines:
        if line.rows:
            yield from (" ".join(cell.text for cell in row) for row in line.rows)
            continue
        number = NUMBER.match(line.text)
        if HEADING.match(line.text) or line.text.lower().startswith("note"):
            yield item
            item = ""
        label = number if number and number["stop"] else PART.match(line.text) or re.match(r"[•●▪]\s*", line.text)
        if label:
            yield item
        words = line.text[label.end() :] if label else f"{item} {line.text}"
        margin = f" ({line.marks})" if "=" in line.marks else f" ({line.marks} marks)" if line.marks else ""
        item = words.replace("\t", " ") + margin
    yield item


def _spans(sentence: str) -> list[tuple[int, int]]:
    """The questions that a sentence names, as in "Questions 1 to 16, 21 and 27 to 30"."""
    if (listed := _QUESTION_LIST.search(sentence)) and len(own := _SPAN.findall(listed[1])) > 1:
        runs = [(int(first), int(last or first)) for first, last in own]
        is_one_run = all(after[0] == before[1] + 1 for before, after in pairwise(runs))
        if not is_one_run and all(before[1] < after[0] for before, after in pairwise(runs)):
            return runs
    spans = [(int(first), int(last)) for first, last in QUESTION_RANGE.findall(sentence)]
    return spans or [(int(number), int(number)) for number in _ONE_QUESTION.findall(sentence)]


def _number(word: str) -> float:
    word = word.lower()
    if word in COUNTS:
        return COUNTS.index(word) + 1
    return 0.5 if word in ("half", "½") else float(word)
