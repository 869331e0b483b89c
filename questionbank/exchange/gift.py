"""Moodle's GIFT."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from questionbank.content.draft import Content, Draft, Format, Origin, Reading, written_format
from questionbank.validation.text.answers import truth_of

from . import lms
from .gathering import Gathered
from .html_in import markup_of
from .html_out import Xhtml, data_address
from .json_rows import malformed
from .looks import BLANK

# While a question is cut up, each escaped character is hidden as a private one.
_HIDDEN = dict(zip("\\:#={}~n", map(chr, range(0xE020, 0xE028)), strict=True))
_SHOWN = str.maketrans({hidden: "\n" if character == "n" else character for character, hidden in _HIDDEN.items()})
_TEX = re.compile(r"(?<!\\)\\\(.*?\\\)|\$\$.*?\$\$")
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]", re.IGNORECASE)
_ANSWERS = re.compile(r"\{\s*(?:[=~][^{}]*|#[^{}]*|(?:T|F|TRUE|FALSE)\s*(?:#[^{}]*)?|)\}", re.IGNORECASE)
_TAG = re.compile(r"\[(id|tag):((?:\\\]|[^\]])+)\]")
Convert = Callable[[str], str]


def _hidden(text: str) -> str:
    return re.sub(r"\\([\\:#={}~n])", lambda found: _HIDDEN[found[1]], text)


def _blocks(text: str) -> Iterator[tuple[int, str, str]]:
    """Each question's first line number, comments and text. A blank line inside its braces does not end it."""
    start, comments, lines, depth = 0, "", list[str](), 0
    for number, line in enumerate([*text.split("\n"), "::"], 1):
        is_category, is_title = line.strip().upper().startswith("$CATEGORY:"), line.lstrip().startswith("::")
        if lines and ((not line.strip() and depth <= 0) or is_category or is_title):
            yield start, comments, "\n".join(lines)
            comments, lines, depth = "", [], 0
        if is_category:
            yield number, "", line.strip()
        elif line.lstrip().startswith("//"):
            comments += line
        elif line.strip():
            start, lines = start if lines else number, [*lines, line]
            depth += _hidden(line).count("{") - _hidden(line).count("}")


def is_gift(text: str) -> bool:
    blocks = [block for _, _, block in _blocks(text[:100_000]) if not block.upper().startswith("$CATEGORY:")]
    answered = sum(bool(_ANSWERS.search(_hidden(_TEX.sub("", block)))) for block in blocks)
    return answered > 0.3 * len(blocks) and not re.search(r"(?m)^ANSWER: [A-Z]$|^\s*\(?[bB][).] \S", text[:100_000])


def read(name: str, text: str) -> Reading:
    reading, gathered, category = Reading(), Gathered(), ""
    for number, comments, block in _blocks(text):
        if block.upper().startswith("$CATEGORY:"):
            category = block.partition(":")[2]
            continue
        origin = Origin(name, place=f"line {number}", raw_text=re.sub(r"base64,[\w+/\\=]+", "…", block))
        body = re.sub(r"^\s*::.*?::", "", _hidden(block), flags=re.DOTALL)
        try:
            draft = Draft(_question(body, gathered), origin)
        except lms.Unsupported as reason:
            lms.note_unsupported(reading, origin.raw_text, origin.place, reason)
            continue
        except ValueError as fault:
            draft = malformed(body.translate(_SHOWN).strip(), origin, str(fault))
        notes = [(kind, value.replace("\\]", "]").strip()) for kind, value in _TAG.findall(comments)]
        origin.external_id = next((value for kind, value in notes if kind == "id"), "")
        lms.file_under(draft, category, [value for kind, value in notes if kind == "tag"])
        reading.drafts.append(draft)
    gathered.finish(reading.drafts)
    return reading


def _question(body: str, gathered: Gathered) -> Content:
    form = found[1].lower() if (found := _FORMAT.match(body)) else "moodle"

    def convert(text: str) -> str:
        own = _FORMAT.match(text)
        return markup_of(text[own.end() if own else 0 :].translate(_SHOWN), own[1].lower() if own else form, gathered)

    # People leave the braces of a formula unescaped, though Moodle would stumble on them.
    body = _TEX.sub(lambda found: re.sub("[{}=~#]", lambda sign: _HIDDEN[sign[0]], found[0]), body)
    pieces = re.split(r"\{([^{}]*)\}", body)
    if len(pieces) > 3:
        raise lms.Unsupported("It has several sets of answers, or braces that are not written as \\{ and \\}.")
    if len(pieces) < 3 or re.search("[{}]", pieces[0] + pieces[2]):
        raise ValueError("it has no answers between a pair of braces")
    before, inside, after = pieces
    inside, _, general = inside.partition("####")
    stem = convert(f"{before}{BLANK}{after}" if after.strip() else before)
    content = _answered(stem, inside.strip(), convert)
    content.answer_text = "\n".join(filter(None, [convert(general), content.answer_text]))
    return content


def _answered(stem: str, inside: str, convert: Convert) -> Content:
    def plain(text: str) -> str:
        return text.translate(_SHOWN).strip()

    head, *feedback = inside.split("#")
    if not inside:
        return Content(stem, format=written_format(None))
    if head.strip().upper() in ("T", "F", "TRUE", "FALSE"):
        said = "\n".join(filter(None, map(convert, feedback)))
        return Content(stem, answer_text=said, accepted=[str(truth_of(head.strip()))], format=Format.TRUE_FALSE)
    if inside.startswith("#"):
        answers = [_numerical(answer) for answer in _answers("=" + inside[1:].strip().lstrip("="), plain, convert)]
        return lms.as_short_answer(stem, answers, Format.NUMERIC)
    if not inside.startswith(("=", "~")):
        if re.search("[=~]", inside):
            raise ValueError("its first answer starts with neither = nor ~")
        return lms.as_short_answer(stem, _answers(f"={inside}", plain, convert))
    if "~" in inside:
        return lms.as_choice(stem, _answers(inside, convert, convert))
    if all("->" in piece for piece in inside.split("=")[1:]):
        pairs = [piece.partition("->") for piece in inside.split("=")[1:]]
        return Content(stem, pairs=[(convert(left), plain(right)) for left, _, right in pairs], format=Format.MATCH)
    return lms.as_short_answer(stem, _answers(inside, plain, convert))


def _answers(inside: str, text_of: Convert, feedback_of: Convert) -> list[lms.Answer]:
    found = re.findall(r"([=~])\s*(?:%(-?[\d.,]+)%)?([^=~#]*)#?([^=~]*)", inside)
    return [
        lms.Answer(text_of(text), lms.number_in(weight, 100 if sign == "=" else 0), feedback_of(feedback))
        for sign, weight, text, feedback in found
    ]


def _numerical(answer: lms.Answer) -> lms.Answer:
    value, _, tolerance = (piece.strip() for piece in answer.text.partition(":"))
    feedback = " ".join(filter(None, [lms.within(value, tolerance), answer.feedback]))
    return lms.Answer(value.replace("..", " to "), answer.percent, feedback)


def write(drafts: Sequence[Draft]) -> bytes:
    blocks = []
    for category, run in groupby(enumerate(drafts, 1), lambda pair: lms.category_of(pair[1])):
        blocks += [f"$CATEGORY: {category}", *(_written(number, draft) for number, draft in run)]
    return ("\n\n".join(blocks) + "\n").encode()


def _escaped(text: str) -> str:
    return re.sub(r"[\\:#={}~]", r"\\\g<0>", text).replace("\n", "\\n")


def _written(number: int, draft: Draft) -> str:
    content, xhtml = draft.content, Xhtml(draft.content.figures, data_address)

    def html(text: str) -> str:
        return _escaped(xhtml(text))

    match lms.kind_of(content):
        case "choice":
            wrong = f"~%{penalty}%" if (penalty := lms.penalty_of(draft)) else "~"
            answers = [f"{'=' if x == content.key else wrong}{html(t)}" for x, t in (content.options or {}).items()]
        case "match":
            answers = [f"={html(left)} -> {_escaped(right)}" for left, right in content.pairs]
        case "truth":
            answers = [str(truth_of(content.accepted[0])).upper()]
        case "number":
            answers = ["#", *(f"={value}" for value in content.accepted)]
        case "words":
            typed = (lms.without_wildcards(text).replace("->", "→") for text in content.accepted)  # or it is a match
            answers = [f"=%100%{_escaped(text)}" for text in typed]
        case _:
            answers = []
    if content.answer_text:
        answers.append(f"####{html(content.answer_text)}")
    tags = " ".join("[tag:" + " ".join(tag.split()).replace("]", "\\]") + "]" for tag in lms.tags_of(draft))
    lines = "".join(f"\n\t{answer}" for answer in answers).replace("\n\t#\n", "#\n", 1)
    return f"// {tags}\n::Q{number}::[html]{html(content.text)}{{{lines}{chr(10) if answers else ''}}}"
