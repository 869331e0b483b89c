"""The wording by which papers mark their structure."""

import re

_I = re.IGNORECASE
OR_LINE = re.compile(r"[\[(\-–— ]*(?:OR|Or|or|0R|O R|अथवा|या|یا)[\])\-–—. ]*|(?:अथवा ?/ ?OR|OR ?/ ?अथवा)")
ANSWER = re.compile(
    r"(?:(?:The |the )?(?:Correct|correct|Right|CORRECT) (?i:answer|option|choice)(?: is\b|(?=\s*[:\-–=(]))\s*[:.\-–=]*"
    r"|(?i:ans(?:wer)?)\s*\d{0,3}\s*(?:[:.\-–=)]+|(?=\(?[A-Ea-e]\)|[A-E]$|\t)|$)"
    r"|(?:Key|KEY|उत्तर|جواب)\s*[:\-–]"
    r"|(?P<why>(?:Sol(?:ution|n)?|SOL(?:UTION)?|Explanation|EXPLANATION|Exp|Rationale)\s*(?:[:.\-–]+|$)))\s*"
)
HEADING = re.compile(
    r"(?P<kind>(?i:section|part|module|unit|chapter|खण्ड|खंड|भाग))\s*[-–—:]?\s*[‘'\"“(]?"
    r"(?P<name>[IVX]{1,4}|[A-H]|\d{1,2}|[कखगघअबसद])[’'\"”)]?(?![\w,])(?:\s*$|\s*[-–—:.(\[\t]|\s+(?=[A-Z]))"
)
# A school paper's "II. Fill in the blanks", under which the questions are numbered from 1.
GROUP = re.compile(
    r"(?:Q\.? ?)?(?P<name>[A-H]|[IVX]{1,4})[.)]\s+(?i:choose|tick|fill|answer|match|write|state|true|name|solve|give"
    r"|define|complete|read|rewrite|do as|multiple|short|long|very)\b"
)
_QUESTIONS = r"(?:questions?|ques\.?|Qs?\.?|items?)\s*(?:numbers?|nos?\.?)?\s*(?:from\s*)?"
_SPAN = r"(?:Q\.?\s*)?(\d{1,3})\s*(?:to|-|–|—|and|&|through)\s*(?:Q\.?\s*(?:no\.?)?\s*)?(\d{1,3})(?!\d)"
QUESTION_RANGE = re.compile(rf"(?:\b{_QUESTIONS}|directions?\s*[:(]*\s*)\(?\s*{_SPAN}", _I)
DIRECTIONS = re.compile(
    rf"\(?(?:directions?\s*(?:[:(\-–]|for\b|$)|(?:general )?instructions?\s*(?::|$|for\b)"
    rf"|(?:(?:for|in|note:?|answer(?: the)?)\s+)?{_QUESTIONS}{_SPAN}"
    rf"|(?:read|study|use|base|fill|answer|choose|select|refer|the following|state|write)\b"
    rf".{{0,90}}\b{_QUESTIONS}\(?{_SPAN}"
    r"|(?:this )?section\s*[-–]?\s*[A-H]?\s*(?:consists|comprises|contains|has)\b"
    r"|assertion\s*[-–/&]?\s*(?:and )?reason(?:ing)?\s*(?:based|type|questions)"
    r"|(?:very )?(?:short|long)[- ]answer[- ](?:type|based|questions)|multiple[- ]choice questions"
    r"|case[- ](?:study[- ])?based questions)",
    _I,
)
END_OF_PAPER = re.compile(
    r"[*\-_=xXoO~ .]{5,}$|\W*(?:STOP|BLANK PAGE|(?i:end of (?:the )?(?:paper|test|exam\w*|section|question paper)"
    r"|the end|all the best|best of luck|good luck|space for rough work|rough work|no test material on this page))\W*$"
    r"|If you finish before time|Permission to reproduce|(?i:scrap (?:graph )?paper)\b"
    r"|(?:[A-Z]\w+ ){0,4}(?i:(?:reference|formulae?|data) sheet)$"
)
INSTRUCTION = re.compile(
    r"question paper|(?:are|is) compulsory|\bsections?\s*[-–]?\s*[A-F]\b|marks? each|internal choice|calculators?\b"
    r"|answer[- ](?:sheet|book)|test booklet|roll n|invigilator|wherever (?:required|necessary)|attempt all"
    r"|all (?:the )?questions|negative marking|candidates?\b|rough work|marking scheme|evaluat(?:ion|ors?)\b",
    _I,
)
VISUALLY_IMPAIRED = re.compile(
    r"\W*(?:note\W*)?(?:the following|this|for|only for|question for|alternat\w+)\b.{0,45}"
    r"(?:visually[- ](?:impaired|challenged)|blind (?:cand|stud))",
    _I,
)
KEY_HEADING = re.compile(
    r"\W*(?:answer\s*keys?|answers|keys?|correct answers|solutions|marking scheme|hints (?:and|&) solutions"
    r"|answers? (?:and|&|with) (?:explanations?|solutions?)|جوابات|उत्तरमाला)"
    r"(?:\s*(?:[-–:(]|to|for|of)\s*(?:chapter|unit|section|part|test|mcqs?|paper|exercise)\b.{0,30})?\W*$",
    _I,
)
NUMBER = re.compile(
    r"(?:(?P<prefix>(?i:Q(?:ue(?:s(?:tion)?)?)?|MCQ|प्रश्न|سوال(?: نمبر)?)\s*[.:#-]?\s*(?i:no\.?)?\s*)(?P<named>\d{1,4})"
    r"(?:\s*[.):\-–]+|(?!\d))"
    r"|(?P<plain>\d{1,4})(?: ?(?P<stop>[.):۔])(?!\d)|(?P<tight>\.)(?=\d+ ?[A-Za-z])"
    r"|(?P<dash> ?[-–] ?(?=[A-Z][a-z])|- (?=[A-Z'\"‘“]|[a-z]{3}))|(?=\s|$))"
    r"|\((?P<bracketed>\d{1,3})\))\s*"
)
PART = re.compile(
    r"(?:\(\s?([a-h]|[ivx]{1,4}|[IVX]{1,4}|[A-H]|\d)\s?\)|([a-h]|[ivx]{1,4}|[IVX]{1,4}|[A-H]|\d)(?:\)|\.(?![\w.])))\s*:?\s*"
)
_MARK = r"(?:\d{1,2}(?:\.5|½)?|½)"
MARGIN_MARKS = re.compile(rf"[\[(]?\s*({_MARK}(?:\s*[+x×]\s*{_MARK})*(?:\s*=\s*{_MARK})?)\s*(?:marks?|m)?\s*[\])]?", _I)
CLOSING_MARKS = re.compile(
    rf"\s*(?:[\[(]\s*(?:marks?\s*:?\s*({_MARK})|({_MARK})\s*(?i:marks?|M))\s*[\])]|(?<![\w¤])\[({_MARK})\]"
    rf"|(?<=[a-z][.?:])\s+[\[(]({_MARK}\s*[x×]\s*{_MARK}\s*=\s*{_MARK})[\])]"
    rf"|(?<=[.?])\s+\(({_MARK}(?:\s*[+x×]\s*{_MARK})*(?:\s*=\s*{_MARK})?)\)|(?<=[.?\t])\s*({_MARK}) (?i:marks?))\s*$"
)
VALUE = re.compile(r"[-−]?[\d.,/]+(?:; ?[-−]?[\d.,/]+)*")  # a numeric answer, or several
PROSE_WORD = re.compile(r"[A-Za-z]{3,}")
# A root without its bar, an operator with limits, a power of nothing (but not an isotope), a fraction of underscores.
BROKEN_MATHS = re.compile(
    r"\\(?:surd|int|sum|prod)(?![a-z])"
    r"|(?:[=+\-(\[] ?|\$\{\})(?:[_^]\{[^{}]*\})++(?! ?(?:\\mathrm\{)?[A-Zenp])|\$_\$|\\\{[_^]"
)
TASK = re.compile(
    r"(?:find|what|why|how|name|state|write|explain|draw|give|define|calculate|prove|show|list|describe|identify"
    r"|determine|mention|derive|which|where|who|solve|evaluate|justify|distinguish|differentiate|compare)\b",
    re.IGNORECASE,
)
