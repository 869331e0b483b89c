"""Teachers' turns of phrase, each with the plain words for it. They are applied in this order, to lower-case text."""

_ONE = r"(?:(?:q|qn|ques|question|mcq|vsa|sa|la)\s+)+\d+"
_BARE = rf"(?:{_ONE}|\d+)"
_CLASS = r"(?:(?:my|our|the|their|these) )?(?:average |weak )?(?:students|class|children|kids|level)"
_HEDGE = r"(?:(?:too|very|quite|almost|nearly|exactly|just|basically)\s+)*"

# Not every number names a question.
_NUMBERS = [
    (r"(?<=\d)\s+n\s+", " and "),
    (r"\b(?:class|grade|std) \d+°?(?: ?-? ?[b-h]\b)?", "class"),
    (r"\b(?:only )?\d+ (?:(?:out )?of (?:my |our |the )?(?:\d+ )?)?(?=students|children|kids)", ""),
    (r"\bfor (?:the )?(?:weak|weaker|slow|bright|average) ones\b", ""),
    (r"\bones\b", "questions"),
    (rf"\bfrom (?={_BARE} (?:till|to|through|until|upto|up to) {_BARE})", ""),
]
_PLACES = [
    (
        rf"\b(?:put|move|shift|keep|bring) ({_BARE}) (?:at|to|as|in) (?:the )?(?:number|position|place) (?=\d)",
        r"move \1 to q ",
    ),
    (rf"({_BARE}) should (?:become|be|come) (?:at |as )?(?:q +|number |position )(\d+)", r"move \1 to q \2"),
    (rf"({_BARE}) should (?:be|come) (?:at|in) (?:the )?(\d+)° (?:position|place)", r"move \1 to q \2"),
    (rf"({_BARE} and {_BARE}) (?:swap|switch)(?= *(?:$|[.,;]))", r"swap \1"),
    (rf"\bmake ({_BARE}) the first(?: question)?\b", r"move \1 to the start"),
    (r"\bshould (?:go|come|be|be placed|be put|appear) (?=after|before)", "should move "),
    (r"(^|[.;,] *|please |kindly )place (?=q|question|\d)", r"\1move "),
    (
        r"\b(?:put|keep) (?:q +)?(\d+) in place of (?:q +)?(\d+),? and (?:q +)?\2 in place of (?:q +)?\1\b",
        r"interchange q \1 and q \2",
    ),
]
_CHOICES = [
    (r"\binternal choices? (?:is |are )?not (?:required|needed|wanted)\b", "no internal choice"),
    (r"\b(?:second )?option after (?:the )?or\b|\bor questions\b", "alternative"),
    (r",? (?:and |but )?not the (?:main|first) (?:one|question|part)\b|\(the one after or\)", ""),
    (rf"\bin ({_BARE}),? (change|replace|remove) (?:only |just )?(?=the alternative|the or\b)", r"\2 \1 "),
    (r"\b(?:question|part|one) (?:given )?after (?:the )?or\b|\beither ?/? ?or\b", "alternative"),
    (r"\b(?:the )?option (?:given |provided )?(?=(?:in|from|of) (?:q|question)\b)", "the alternative "),
    (r"\b(remove|delete|drop|no|without) or(?= *(?:$|[.,;]|in\b|from\b))", r"\1 alternative"),
    (r"\b(?:be )?compulsory(?:,? (?:without|with no|no) (?:any )?(?:internal )?(?:option|choice|or))?", "no choice"),
    (r"\b(different|new|another|other|easier|harder) or (?=question|part|option)\w+", r"\1 alternative"),
    (r"\bboth the\b(?= internal)", "all"),
    (r"\bany option\b", "any choice"),
]
# Of two questions that are alike, one goes: the later of a pair, or the one that is said to repeat the other.
_REPEATS = [
    (
        rf"{_BARE}\s+and\s+({_BARE})\s+(?:are|look|seem)\s+{_HEDGE}(?:the same|same|similar|alike|duplicates)"
        r"(?!\s+(?:as|to)\b)(?:\s+question)?(?:[\s,.;]+(?:so\s+|please\s+)*(?:replace|change)\s+one(?: of them)?\b)?",
        r"\1 is repeated",
    ),
    (
        rf"\b(?:(?:is|are|looks|seems)\s+{_HEDGE}(?:an? (?:repeat|duplicate|copy) of|similar to|(?:the )?same as)"
        rf"|repeats|duplicates)\s+(?:{_ONE}|\d+|(?:in |one in )?(?:the )?(?:last|previous)(?: [a-z]+){{1,2}})",
        "is repeated",
    ),
    (rf"\b(?:gives? away|reveals?|hints? at|contains?) (?:the )?answer (?:of|to|for) {_BARE}", "is repeated"),
    (r"\b(?:have |has |had )?already (?:seen|done|did|solved|asked|practised|know)\b", "already seen"),
]
_DIFFICULTY = [
    (r"\b(?:will |may |might |would )?struggle (?:with|in|on) ([^.;,]+)", r"\1 is too hard"),
    (rf"\b(?:beyond|above) (?:(?:the )?(?:level|standard|reach|capacity) of )?{_CLASS}(?: level)?\b", "too hard"),
    (r"\b(?:below|beneath) (?:the )?(?:class \d+ |board )?(?:level|standard)\b(?: of [^.;,]+)?", "too easy"),
    (r"\b(?:bring|take) (?:the |its |their )?(?:level|difficulty|standard) down\b", "make easier"),
    (r"\b(?:bring|take|push) (?:the |its |their )?(?:level|difficulty|standard) up\b", "make harder"),
    (rf"\b(?:half (?:of )?the class )?(?:will )?leave ({_BARE}) (?:blank|unanswered|unattempted)\b", r"\1 is too hard"),
    (r"\b(is|are|looks?|seems?) to (?=hard|difficult|tough|easy|simple|long|lengthy)", r"\1 too "),
    (r"\b(?:olympiad|jee|neet|iit|competition|competitive exam|college) (?:level|standard|type)\b", "too hard"),
    (r"\b(?:can|will) not (?:be able to )?(?:solve|do|attempt|manage)\b ([^.;,]+)", r"\1 is too hard"),
    (r"\b(?:will|may|might|would) find ([^.;,]+?) (?:too |very )?(hard|difficult|tough|easy)\b", r"\1 is too \2"),
    (r"\btone ([^.;,]{1,30}?) down\b", r"simplify \1"),
    (rf"({_ONE} (?:is|are|be)) too much\b", r"\1 too hard"),
    (r"\bon the (hard|tough|difficult|easy|simple)(?:er)? side\b", r"too \1"),
    (r"\bon the easier side\b", "too easy"),
]
_SYLLABUS = [
    (
        r"\b(?:topics?|chapters?|concepts?) (?:that |which )?(?:we|i) (?:did|have|had) not (?:yet )?\w+",
        "out of syllabus",
    ),
    (r"\b(?:the )?(?:topic|concept|portion|part) (?:asked |used |tested )?(?:in|of) (?=(?:q|question)\b)", ""),
    (r"\b(?:[a-z]+ ){0,2}portion is\b", "syllabus is"),
    (r"\b(?:i|we) (?:have )?skipped\b", "not taught"),
    (r"\bwill be (?:taught|covered|done) (?:in|after|from|next) [a-z]+(?:,? (?:so )?not now)?", "is pending"),
    (r"\bnot from (?:the |any )?(?:topics?|chapters?) (?:that )?(?:we|i) (?:have )?\w+", "out of syllabus"),
    (r"\bnot (?:in|part of|included in) (?:[a-z0-9°-]+ ){0,4}(?:portion|syllabus|course)\b", "not in syllabus"),
    (
        r"\b(?:the )?(?:board|cbse|ncert) (?:has |have )?(?:removed|deleted|dropped) ([^.;,]+)",
        r"\1 is out of syllabus",
    ),
]
_AMOUNTS = [
    (r"\b(reduce|increase) ([a-z ]+?) by (\d+|one|two|three|four)(?: questions?)?\b", r"\1 \3 from \2"),
    (r"\b(reduce|increase) (\d+|one|two|three|four) from\b", r"\1 \2 questions from"),
    (r"\b(\d+|one|two|three|four) (questions?|mcqs?) (less|fewer|more|extra)\b", r"\1 \3 \2"),
    (
        r"\bdo not (?:remove|drop) ([^.;,]+?) (?:fully|completely|totally|entirely|altogether)[,;.]? (?:just|only) "
        r"(?=reduce|less|fewer|cut)[a-z ]+",
        r"fewer \1",
    ),
    (r"\b(?:shift|move) (?:some )?(?:weight|weightage|marks) from ([^.;]+?) to ([^.;,]+)", r"fewer \1, more \2"),
]
_REQUESTS = [
    (r"\bvery (?=first|last)", ""),
    (r"\bwithout changing (?:the |its |their )?(chapter|topic|level|difficulty)s?\b", r"from the same \1"),
    (r"\bno changes? (?:in|to|for) ", "do not change "),
    (r"\b(?:can|could|may) (?:i|we) have\b", "want"),
    (r"\ball (?=(?:new|fresh|different) (?!question))", ""),
    (r"\bfrom that chapter(?: only)?\b", "from the same chapter"),
    (r"\bone more try\b", "another"),
    (r"\b(change|replace) both(?= *(?:$|[.,;]))", r"\1"),
    (r"\b(?:only|just) (?=leave\b)", ""),
    (r"\b(change|replace|remove|include|touch) that(?= *(?:$|[.,;]))", r"\1 it"),
    (r"\b(other|another|different|new) (?:question|one) for\b", "another in place of"),
    (r"\b(replace|change|remove|modify|delete) the same\b(?= *(?:[.,;]|$|with|by|please|and))", r"\1 it"),
    (r"\b(?:take|leave|throw) ([^.;,]{1,40}?) out\b(?! of)", r"remove \1"),
    (r"\b(mcq|objective|answer|study|reason) (?:section|part)\b(?! [a-h]\b)", r"\1"),
]
# Where one clause ends and the next begins.
_JOINTS = [
    (rf"(^|[.;\n])\s*((?:in\s+)?section\s+\w)\s*,\s*(?={_ONE})", r"\1 \2 "),
    (r"(?<!not )(?<!is )(?<!are )\bso (?!that|far|many|much|few|little|long|hard|easy|tough|difficult|simple)", ", "),
    (
        r"\b(?:just |only )?(?:a few|some|two|three|four|\d|the following|these)"
        r" (?:small )?(?:changes|things|points) ?[:-]",
        "",
    ),
    (r"\bas it is (?!and\b|but\b)(?=[a-z])", "because it is "),
    (
        r"\b(easy|simple|basic|hard|difficult|tough) for (?![^.;,]*\b(?:section|q|mcq|marks?)\b)[^.;,]+?"
        r"(?=[.;,]|$| so | and | but )",
        r"\1",
    ),
    (r"(?<=[a-z]) ?, ?(?=which\b)| (?=which (?:we|i|is not|has not)\b)", ", "),
    (rf"({_ONE}) ?\(([^()]{{3,60}})\)(?: and)?", r"\1, \1 \2, "),
    (rf"(^|, +)({_ONE}), \2 ", r"\1\2 "),
    (r"(?<!\d)(?<!\d )\s-+\s|\((?! ?(?:\d|q\b))", ", "),
]
IDIOMS = [*_NUMBERS, *_PLACES, *_CHOICES, *_REPEATS, *_DIFFICULTY, *_SYLLABUS, *_AMOUNTS, *_REQUESTS, *_JOINTS]
