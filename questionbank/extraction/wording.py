"""The wording by which papers of any publisher mark their structure."""

import re
from math import prod

_I = re.IGNORECASE
OR_LINE = re.compile(r"[\[(\-–— ]*(?:OR|Or|or|0R|O R|अथ\S{1,2}|या|یا)[\])\-–—. ]*|(?:अथवा ?/ ?OR|OR ?/ ?अथवा)")
ANSWER = re.compile(
    r"(?:(?i:(?:the )?(?:correct|right) (?:answer|ans|option|choice))(?: is\b|(?=\s*[:\-–=(]))\s*[:.\-–=]*"
    r"|(?:The answer|Answer) is(?:\s*[:\-–]+|(?=\s*\(?[A-Ea-e]\)|\s+[A-E]\b))"
    r"|(?!ans(?:wer)?[.)]?$|answer[.)])[\[(]?(?i:ans(?:wer)?(?: key)?)\s*\d{0,3}\s*"
    r"(?:[:.\-–—=)→>]+|(?=\(? ?[A-Ea-e1-5] ?\)|[A-E]$|\t)|$)"
    r"|(?:Key|KEY|उत्तर|جواب)\s*[:\-–]"
    r"|(?P<why>(?:Sol(?:ution|n)?|SOL(?:UTION)?|Explanation|EXPLANATION|Exp|Rationale)\s*(?:[:.\-–]+|$|(?=\t))))\s*"
)
CAPTION = re.compile(r"Fig(?:ure|\.)?[ .\-–]*\d{1,2}(?:\.\d{1,2})?\W*")
KEY_LETTER = re.compile(r"[(\[]? ?[A-Ea-e] ?[)\].]?")
HEADING = re.compile(
    r"[\[(]?(?:\d\s+(?=SECTION))?(?P<kind>(?i:section|part|module|unit|chapter|खण्ड|खंड|भाग))\s*[-–—−:_]*\s*[‘'\"“(]?"
    r"(?P<name>[IVX]{1,4}|[A-H]|\d{1,2}|[कखगघअबसद])[’'\"”)\]]?(?![\w,])(?:\s*$|\s*[-–—:.(\[\t]|\s+(?=[A-Z]))"
)
_DIRECTIVE = (
    r"choose|tick|fill|answer|match|write|state|true|name|solve|give|define|complete|read|rewrite|do as|do the|attempt"
    r"|select|circle|underline|identify|find|evaluate|simplify|arrange|change|make|pick|correct|draw|label|differentiate"
    r"|distinguish|explain|multiple|short|long|very|objective|mcq|assertion|case|study|observe|look|put|use|convert"
)
DIRECTIVE = re.compile(rf"(?:{_DIRECTIVE})(?:’?s)?\b", _I)
# A school paper's "II. Fill in the blanks", under which a group of questions stands.
GROUP = re.compile(rf"(?:Q\.? ?)?\(?(?P<name>[A-H]|[IVX]{{1,4}})(?:[.):]\s*|\t)(?P<task>(?i:{_DIRECTIVE}))(?:’?s)?\b")
_QUESTIONS = r"(?:questions?|ques\.?|Qs?\.?|items?)\s*(?:numbers?|nos?\.?)?\s*[:.]?\s*(?:from\s*)?"
_QUESTIONS += r"(?:(?:serial|s[lr]?\.)\s*(?:numbers?|nos?\.?)\s*)?"
_SPAN = (
    r"(?:Q\.?\s*)?(\d{1,3})\.?(?:\s*,\s*\d{1,3})*\s*(?:to|-|–|—|and|&|through|से|और|तथा)\s*"
    r"(?:Q(?:uestion)?\.?\s*(?:no\.?)?\s*)?(\d{1,3})(?!\d)"
)
_HINDI_RANGE = r"प्रश्न(?: संख्या)? ?|(?<!\d)(?=\d{1,3} ?से ?\d{1,3} तक के प्रश्न)"
QUESTION_RANGE = re.compile(rf"(?:\b{_QUESTIONS}|directions?\s*[:(]*\s*|{_HINDI_RANGE})\(?\s*{_SPAN}", _I)
DIRECTIONS = re.compile(
    rf"\(?(?:directions?\s*(?:[:(\-–]|for\b|$)|(?:general )?instructions?\s*(?::|$|for\b)"
    rf"|(?:(?:for|in|note:?|answer(?: the)?)\s+)?{_QUESTIONS}{_SPAN}"
    rf"|(?:read|study|use|base|fill|answer|choose|select|refer|the following|state|write"
    r"|passage|paragraph|in each|common data)\b"
    rf".{{0,90}}\b{_QUESTIONS}\(?{_SPAN}"
    r"|(?:this )?section\s*[-–]?\s*[A-H]?\s*(?:consists|comprises|contains|has)\b"
    r"|assertion\s*[-–/&]?\s*(?:and )?reason(?:ing)?\s*(?:based|type|questions)"
    r"|(?:very )?(?:short|long)[- ]answer[- ](?:type|based|questions)|multiple[- ]choice questions"
    r"|case[- ](?:study[- ])?based questions|(?:सूचना|निर्देश) ?[:ः\-–—]|\S{2,6} संख्या ?\d{1,3} ?(?:से|तथा|और) ?\d)",
    _I,
)
CLOSING_RULE = re.compile(r"[*\-_=xXoO~ .#]{5,}$|\W*STOP\W*$")
# Opens a passage that the questions after it share.
PASSAGE = re.compile(
    r"(?:(?:[A-H]|[IVX]{1,4})[.)]\s*)?(?:"
    r"(?:read|study|go through|observe|look at)\b.{0,40}\b(?:passage|extract|poem|text|paragraph|stanza|case"
    r"|source|story|information|data|table|graph|chart|diagram|figure|picture|lines)s?\b"
    r"|(?:passage|comprehension|paragraph|case[- ]study|case)\s*[-–:#]?\s*(?:\d{1,2}|[IVX]{1,4})?\W*$)",
    _I,
)
EXERCISES = re.compile(
    r"(?:(?:Miscellaneous|Additional|Intext|Review|Practice) )?(?:Exercises?|Questions)(?: \d{1,2}(?:\.\d{1,2})?)?"
    r"(?: on Chapter \d+)?\W*$",
    _I,
)
INSTRUCTION = re.compile(
    r"question paper|(?:are|is) compulsory|\bsections?\s*[-–]?\s*[A-F]\b|marks? each|internal choice|calculators?\b"
    r"|answer[- ](?:sheet|book)|test booklet|roll n|invigilator|wherever (?:required|necessary)|attempt all"
    r"|all (?:the )?questions|negative marking|candidates?\b|rough work|marking scheme|evaluat(?:ion|ors?)\b",
    _I,
)
VISUALLY_IMPAIRED = re.compile(
    r"\W*(?:note\W*)?(?:the following|this|for|only for|questions? for|alternat\w+)\b.{0,45}"
    r"(?:visually[- ](?:impaired|challenged)|blind(?: (?:cand|stud)|\W*$))",
    _I,
)
_ANSWERS = (
    r"answers?[ \-]*keys?|answers?(?: sheet)?|keys?|(?:correct|model|suggested) answers|solutions?|marking scheme"
    r"|(?:hints?|answers?|keys?|answer keys?) ?(?:and|&|/|with) ?(?:explanations?|solutions?|hints?|answers)"
    r"|(?:detailed|hints to) solutions|explanations|جوابات|उत्तरमाला"
)
KEY_HEADING = re.compile(
    rf"\W*(?:{_ANSWERS})(?:\s*(?:[-–—:(|]|to|for|of)\s*(?:[^\d\s(]{{3}}).{{0,90}})?\W*$"
    r"|.{3,70}?[-–—:(\s](?:answers? ?keys?|marking scheme|(?-i:SOLUTIONS?|ANSWERS|Solutions|Answers))\W*$",
    _I,
)
NUMBER = re.compile(
    r"(?:(?P<prefix>(?i:Q(?:ue(?:s(?:tion)?)?)?|MCQ|प्र[\u0900-\u097f]{0,5}|سوال(?: ?نمبر)?)"
    r"\s*[.:#–-]?\s*(?i:no\.?|number)?\s*[:#]?\s*)(?P<named>\d{1,4})"
    r"(?:\s*[.):\-–\]]+|(?![\d=+*/;<>]))"
    r"|(?P<plain>\d{1,4})(?: ?(?P<stop>[.):\]۔])(?!\d)(?:(?<=\))\.(?= ))?|(?P<tight>\.)(?=\d+ ?[A-Za-z])"
    r"|(?P<dash> ?[-–] ?(?=[A-Z][a-z])|- (?=[A-Z'\"‘“]|[a-z]{3})|-(?=\t))|(?=\s|$))"
    r"|\((?P<bracketed>\d{1,3})\))\s*"
)
_PART_NAME = r"[a-l]|[ivx]{1,5}|[IVX]{1,5}|[A-H]|\d{1,2}|[कखगघङ]"
PART = re.compile(rf"(?:\(\s?({_PART_NAME})\s?\)\.?|((?!\d\d){_PART_NAME})(?:\)|\.(?![\w.])))\s*:?\s*")
_MARK = r"(?:\d{1,2}(?:\.5| ?½)?|½|1/2|\\frac\{1\}\{2\})"
_SUM = rf"{_MARK}(?:\s*[+x×X*]\s*{_MARK})*(?:\s*=\s*{_MARK}(?:\s*[x×]\s*{_MARK})?)?"
_MARKS = rf"[\[(]?\s*(?:_*/ ?)?({_SUM})\s*(?:marks?|m)?\s*[\])]?"
MARGIN_MARKS = re.compile(_MARKS, _I)
BRACKETED_MARKS = re.compile(rf"(?:[\[(]\s*{_SUM}\s*(?:marks?|m)?\s*[\])]\s*)+", _I)
CLOSING_MARKS = re.compile(
    rf"\s*(?:[\[(]\s*(?:(?i:marks?)\s*:?\s*({_MARK})|({_SUM})\s*(?:(?i:marks?|scores?|points?|pts?)|M))\s*[\])]|(?<![\w¤\]])\[({_SUM})\]"
    rf"|(?<=[a-z.?:)])\s+[\[(]?({_MARK}\s*[x×X*]\s*{_MARK}\s*=\s*{_MARK})[\])]?(?<=[\])])"
    rf"|(?:(?<=[.?:।’”\"'!])\s*|\t)\(({_SUM})\)|(?:(?<=[.?\t])|^)\s*({_SUM}) ?(?i:marks?)"
    rf"|(?:\t|\s[\[(])[_ ]*/ ?({_MARK})[\])]?"
    rf"|(?:^|\t)(?i:marks?)\s*[:\-–=]\s*({_MARK})|(?<=[.?])\t({_SUM})M?)\s*$"
)
VALUE = re.compile(r"[-−]?[\d.,/]+(?:; ?[-−]?[\d.,/]+)*")  # a numeric answer, or several
PROSE_WORD = re.compile(r"[A-Za-z]{3,}")
# A root without its bar, a power of nothing (but not an isotope), a fraction of underscores.
BROKEN_MATHS = re.compile(
    r"\\surd(?![a-z])"
    r"|(?:[=+\-(\[] ?|\$\{\})(?:[_^]\{[^{}]*\})++(?! ?(?:\\mathrm\{)?[A-Zenp])|\$_\$|\\\{[_^]"
)
TASK = re.compile(
    r"(?:find|what|why|how|name|state|write|explain|draw|give|define|calculate|prove|show|list|describe|identify"
    r"|determine|mention|derive|which|where|who|solve|evaluate|justify|distinguish|differentiate|compare"
    r"|complete|discuss|suggest|express|construct|verify|enumerate|elaborate)\b",
    re.IGNORECASE,
)


def marks_in(text: str) -> list[str]:
    """Each amount, if the text is nothing but marks: "2", "1+2", "(4) (10)"."""
    return MARGIN_MARKS.findall(text) if text and not MARGIN_MARKS.sub("", text).strip() else []


def value_of(marks: str) -> float:
    """The total of "2", "1+2+2", "2×3" or "2+3=5"."""
    total = re.sub(r" ?(?:½|1/2|\\frac\{1\}\{2\})", ".5", marks.rpartition("=")[2])
    return sum(prod(float(factor) for factor in re.split("[x×X*]", term)) for term in total.split("+"))
