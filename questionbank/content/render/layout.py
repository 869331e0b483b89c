"""A question as the rows that print, the same for Word, PDF and a paper's preview."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from questionbank.content import markup
from questionbank.content.draft import LETTERS, Content, Figure
from questionbank.content.languages import language_of_content
from questionbank.content.numerals import ROMAN
from questionbank.content.pictures import POINTS_PER_PIXEL, pixel_size
from questionbank.content.words import Words, words_in

BETWEEN_LANGUAGES = 14  # points, where two stand side by side
CHARACTER_EM = 0.48  # a generous average width of a letter
OPTION_LABEL = 6  # characters taken by "(A)" and the gaps around it
LABEL_EM, WIDE_LABEL_EM = 2.1, 3.2  # the second holds "(الف)"
MAX_FIGURE_HEIGHT_PT = 400
USUAL_FIGURE_WIDTH_PT = 200
SHORT_QUESTION_LINES = 22  # up to this long, a question is never split over pages
MARGIN_EM = 2.6  # the column of numbers, and that of marks
FIGURE_LINES = 9
MAX_DEPTH = 3
WIDEST_ASIDE = 0.48  # of the room
INDENT = 5  # characters, for each depth of parts
PictureBytes = Callable[[str], bytes]
_PART_LABEL = re.compile(r"\s*(\((?:[a-hक-ज]|[ivx]{1,4})\)|(?:[a-h]|[ivx]{1,4})\))\s+(?=\S)", re.IGNORECASE)
_LIST = re.compile(r"\s*\((?:a\) [a-z].*\(b|i\) [a-z].*\(ii)\) ")  # "(i) series, and (ii) parallel" ends a sentence
_RUN_ON = re.compile(r"(?:(?<=[.?:\]])|(?<=mark\))|(?<=marks\))) +(?=\((?:[a-h]|[ivx]{1,4})\) [A-Z])")
_IN_ORDER = re.compile(r"(?s)(?:^|[.?:]\s+)\((?:a\) [A-Z].*[.?)\]]\s+\(b|i\) [A-Z].*[.?)\]]\s+\(ii)\) [A-Z]")
_SAYS_ANY = re.compile("(?i)any|किन्हीं|किसी|کوئی|کسی")
_SAYS_WORDS = re.compile("(?i)word|शब्द|الفاظ")
_STATED_MARKS = re.compile(r"(?i)\s*[(\[](?P<marks>[0-9]{1,2}(?:\.5)?) ?marks?[)\]]\s*$")


@dataclass(frozen=True)
class Row:
    text: str = ""  # markup
    label: str = ""  # of a part
    depth: int = 0
    marks: str = ""
    options: tuple[tuple[str, str], ...] = ()  # each label with its markup
    columns: int = 1
    role: str = "text"  # or "or", "note", "space"
    aside: str = ""  # a small picture that stands beside the row, which then holds both words and options
    opens_alternative: bool = False  # the "OR" between two questions, not between two parts

    @property
    def label_em(self) -> float:
        """The room for an option's label."""
        return WIDE_LABEL_EM if any(len(label) > len("(A)") for label, _ in self.options) else LABEL_EM


@dataclass(frozen=True)
class Entry:
    """A numbered question, with its OR if it has one."""

    number: str
    rows: tuple[Row, ...]
    language: str = "en"
    figures: tuple[Figure, ...] = field(default=(), hash=False)
    second: "Entry | None" = None  # the same in a second language, which stands under it or beside it
    side_by_side: bool = False

    def is_short(self, width: int) -> bool:
        return sum(lines_of(row, width) for row in self.rows) <= SHORT_QUESTION_LINES


def written(marks: float) -> str:
    """Marks as a paper prints them: "2", "1½"."""
    return f"{int(marks) or ''}½" if marks % 1 == 0.5 else f"{marks:g}"


def roman(number: int) -> str:
    return "x" * (number // 10) + ("", *ROMAN)[number % 10]


def width_in_characters(width_pt: float, size_pt: float) -> int:
    return int(width_pt / (size_pt * CHARACTER_EM))


@dataclass(frozen=True)
class _Style:
    width: int  # in characters
    words: Words
    letter: Callable[[str], str]  # how an option's letter prints


def rows_of(
    content: Content,
    width: int,
    marks: float | None = None,
    order: Sequence[str] = (),
    letter: Callable[[str], str] = str,
) -> list[Row]:
    """The rows of a question without its passage. `width` is in characters; `order` shuffles a matching column."""
    loose = " ".join(markup.picture(f.sha256, f.alt) for f in content.loose_figures())
    style = _Style(width, words_in(language_of_content(content)), letter)
    return _rows(replace(content, text=f"{content.text}\n{loose}".strip("\n")), style, marks, order, 0)


def with_figure_aside(rows: list[Row], figures: Sequence[Figure], room_pt: float, width: int) -> list[Row]:
    """A question's one small figure goes beside its words and options, where it costs the least paper."""
    at = next((index for index, row in enumerate(rows) if markup.pictures(row.text)), 0)
    before, (stem, *rest) = rows[:at], rows[at:] or [Row()]
    lines, pictures = markup.lines_of(stem.text), markup.pictures(stem.text)
    figure = next((figure for figure in figures if [figure.sha256] == pictures), None)
    alone = [line for line in lines if markup.PICTURE.fullmatch(line.strip())]
    words = "\n".join(line for line in lines if line not in alone)
    if not (figure and figure.width_pt and alone and words.strip()) or figure.width_pt > WIDEST_ASIDE * room_pt:
        return rows
    if not all(isinstance(block, markup.Line) for block in markup.parse(words)):
        return rows
    beside = replace(stem, text=words, aside=alone[0].strip())
    if not rest or not rest[0].options or any(markup.pictures(text) for _, text in rest[0].options):
        return [*before, beside, *rest]
    columns = _columns([text for _, text in rest[0].options], int(width * (1 - figure.width_pt / room_pt)) - 2)
    return [*before, replace(beside, options=rest[0].options, columns=columns), *rest[1:]]


def _rows(content: Content, style: _Style, marks: float | None, order: Sequence[str], depth: int) -> list[Row]:
    """`depth` is 0 for a question, 1 for its parts, and so on."""
    text, by_parts = _stem(content, style, order, depth), _parts_add_up(content, marks)
    shown = written(marks) if marks and not by_parts else ""
    rows = []
    if depth:
        rows.append(Row(text, label=content.label, depth=depth, marks=shown))
    elif text or shown:
        stem = Row(text, marks=shown)
        rows += [stem] if content.parts or content.options else _hung(stem)
    if content.options:
        rows.append(_options_row(content.options, style, depth))
    if content.parts_to_attempt and not _SAYS_ANY.search(text):
        note = style.words.gettext("Answer any {count} of the following.", count=content.parts_to_attempt)
        rows.append(Row(note, depth=depth, role="note"))
    for part in content.parts:
        if part.alternative:
            rows.append(Row(style.words.gettext("OR"), role="or"))
        rows += _rows(part, style, part.marks if by_parts else None, (), depth + 1)
    return rows if depth else first_part_beside_the_number(rows)


def _stem(content: Content, style: _Style, order: Sequence[str], depth: int) -> str:
    text = markup.without_blank_lines(f"{content.text}\n{_pairs(content, style, order)}")
    if depth and content.passage:
        text = f"{content.passage}\n{text}"
    if content.word_limit and not _SAYS_WORDS.search(text):
        limit = style.words.ngettext(
            "Answer in about {limit} words.", "Answer each in about {limit} words.", 1, limit=content.word_limit
        )
        text = markup.joined(text, f"({limit})")
    return text


def _parts_add_up(content: Content, marks: float | None) -> bool:
    """If they do, each part shows its own marks and the question shows none."""
    parts = [part.marks for part in content.parts if not part.alternative]
    return all(parts) and not content.parts_to_attempt and sum(filter(None, parts)) == marks


def _options_row(options: dict[str, str], style: _Style, depth: int) -> Row:
    labelled = tuple((f"({style.letter(letter)})", option) for letter, option in options.items())
    wider = " " * (len(labelled[0][0]) - len("(A)"))
    texts = [wider + option for option in options.values()]
    return Row(depth=depth, options=labelled, columns=_columns(texts, style.width - INDENT * depth))


def first_part_beside_the_number(rows: list[Row]) -> list[Row]:
    """Where no words stand above the parts."""
    if len(rows) > 1 and not rows[0].text and rows[1].label:
        return [replace(rows[1], marks=rows[0].marks), *rows[2:]]
    return rows


def _hung(row: Row) -> list[Row]:
    """Pieces that open with "(a)" or "(ii)" hang like parts, though the bank holds them as plain text."""
    opening, *pieces = _pieces(row.text)
    if len(pieces) < 2 or _cuts_markup(row.text, [opening, *pieces]):
        return [replace(row, text=_without_marks(row))]
    rows = [Row(opening)] if opening else []
    styles: list[str] = []  # of the labels that are open, the outermost first: "(a)", "(i)"
    for piece in pieces:
        if found := _PART_LABEL.match(piece):
            style = re.sub(
                "[IVX]+", "I", re.sub("[ivx]+", "i", re.sub("[a-hक-ज]", "a", re.sub("[A-H]", "A", found[1])))
            )
            styles = styles[: styles.index(style) + 1] if style in styles else [*styles, style][:MAX_DEPTH]
            rows.append(Row(piece[found.end() :], label=found[1], depth=len(styles)))
        else:
            rows += [Row(role="or"), *(Row(rest) for rest in piece.split("\n", 1)[1:])]
    return _with_marks(rows, row.marks)


def _pieces(text: str) -> list[str]:
    """What stands before the first label, then a piece for each label and each "OR"."""
    if _IN_ORDER.search(text):
        text = markup.outside_code(text, lambda words: _RUN_ON.sub("\n", words))
    lines = markup.lines_of(text)
    starts = [
        index
        for index, line in enumerate(lines)
        if (_PART_LABEL.match(line) and not _LIST.match(line)) or line.strip() == "OR"
    ]
    return ["\n".join(lines[start:end]) for start, end in zip([0, *starts], [*starts, len(lines)], strict=True)]


def _cuts_markup(text: str, pieces: list[str]) -> bool:
    cuts_a_formula = sum(len(markup.formulas(piece)) for piece in pieces) != len(markup.formulas(text))
    return cuts_a_formula or any(piece.count("{") != piece.count("}") for piece in pieces)


def _with_marks(rows: list[Row], total: str) -> list[Row]:
    """The source's own marks for the parts move to the margin if they add up. Otherwise the total stands there."""
    stated = [found["marks"] if (found := _STATED_MARKS.search(row.text)) else "" for row in rows]
    rows_before = [Row(), *rows]
    counted = (marks for before, marks in zip(rows_before, stated, strict=False) if marks and before.role != "or")
    if written(sum(map(float, counted))) != total:
        return [replace(rows[0], marks=total), *rows[1:]]
    return [
        replace(row, text=_STATED_MARKS.sub("", row.text), marks=marks and written(float(marks)))
        for row, marks in zip(rows, stated, strict=True)
    ]


def _without_marks(row: Row) -> str:
    """A closing "(3 marks)" would repeat the margin, or contradict it."""
    return _STATED_MARKS.sub("", row.text) if row.marks and row.text.lower().count("mark") == 1 else row.text


def _pairs(content: Content, style: _Style, order: Sequence[str]) -> str:
    if not content.pairs:
        return ""
    rights = [content.pairs[LETTERS.index(letter)][1] for letter in order] or [right for _, right in content.pairs]
    rows = [
        [
            f"({roman(index + 1)}) {left}" if left else "",
            f"({style.letter(LETTERS[index % 26]).lower()}) {right}" if right else "",
        ]
        for index, ((left, _), right) in enumerate(zip(content.pairs, rights, strict=True))
    ]
    headings = [markup.bold(style.words.gettext("Column {name}", name=style.words.letter(name))) for name in "AB"]
    return markup.table([headings, *rows])


def _length(text: str) -> float:
    """Roughly how many characters wide some markup prints."""
    length = 0.0
    for inline in markup.inlines_of(text):
        if isinstance(inline, markup.Picture):
            length += 24
        elif isinstance(inline, markup.Maths):
            symbols = re.sub(r"\\(?:[dt]?frac|text|mathrm|left|right)|[{}^_ ]", "", inline.latex)
            symbols = re.sub(r"\\(?!sin|cos|tan|sec|cot|log)[a-zA-Z]+", "==", symbols)
            length += 1.15 * len(symbols) + 1.5 * len(re.findall(r"[-+=<>]", inline.latex))
        else:
            length += len(inline.text) + 0.45 * sum(character.isupper() for character in inline.text)
    return length


def _columns(options: list[str], width: int) -> int:
    if any("\n" in option or "$$" in option or "\\[" in option for option in options):
        return 1
    longest = max(map(_length, options)) + OPTION_LABEL
    return next((count for count in (5, 4, 2)[len(options) != 5 :] if longest * count <= width), 1)


def lines_of(row: Row, width: int) -> float:
    texts = [*row.text.split("\n"), *(text for _, text in row.options)]
    lines = sum(FIGURE_LINES if markup.pictures(text) else 1 + len(text) // width for text in texts)
    return max(lines / row.columns, FIGURE_LINES if row.aside else 0)


def picture_size(data: bytes, figure: Figure | None, room_pt: float) -> tuple[float, float]:
    """Width and height in points: as the source printed it, if there is room."""
    pixels, height = pixel_size(data)
    ratio = height / pixels
    wanted = figure.width_pt if figure and figure.width_pt else min(pixels * POINTS_PER_PIXEL, USUAL_FIGURE_WIDTH_PT)
    width = min(wanted, room_pt, MAX_FIGURE_HEIGHT_PT / ratio)
    return width, width * ratio


def texts_of(entry: Entry) -> list[str]:
    texts = [text for row in entry.rows for text in (row.text, *(option for _, option in row.options))]
    texts += [row.aside for row in entry.rows if row.aside]
    return texts + texts_of(entry.second) if entry.second else texts
