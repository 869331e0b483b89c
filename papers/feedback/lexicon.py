"""The words of feedback, by what they do in a sentence. Phrases are separated by commas."""

from questionbank.content.draft import Format

TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}

FORMATS = {
    Format.MCQ: "mcq, multiple choice, multiplechoice, objective, m c q, mc",
    Format.MCQ_ASSERTION_REASON: "ar, assertion, assertion reason, assertion and reason, assertion reasoning",
    Format.VERY_SHORT: "vsa, vsaq, very short, very short answer",
    Format.SHORT: "sa, saq, short, short answer, short ans",
    Format.LONG: "la, laq, long, long answer, long ans, essay",
    Format.CASE_STUDY: "cs, cbq, case, case study, case studies, case based, casestudy, source based",
    Format.FILL_BLANK: "blank, fill in the blank, fill up, fib",
    Format.TRUE_FALSE: "true or false, true false, true and false",
    Format.MATCH: "matching, match the following, match the column",
    Format.ONE_WORD: "one word, one word answer",
    Format.NUMERIC: "numeric, numeric answer",
}
LEVELS = {
    "recall": ("recall, memory, remember, remembering, factual", ("remember",)),
    "understanding": ("conceptual, understanding", ("understand",)),
    "application": ("application, applied", ("apply",)),
    "higher-order": (
        "hots, higher order, higher order thinking, analytical, analysis",
        ("analyse", "evaluate", "create"),
    ),
}
WORDS = {
    "QUESTION": "q, qn, qs, qu, que, ques, quest, qno, qstn, question, problem, item, number, num, sum, numbered",
    "SECTION": "section, sec, sect, part",
    "MARK": "mark, marker",
    "CHAPTER": "chapter, ch, chap, lesson, topic, unit",
    "REPLACE": "replace, replaced, replacing, replacement, change, changed, changing, redo, redone, regenerate, "
    "badlo, badal do, "
    "substitute, rework, refresh, reject, modify, alter, revise, touch, touched, swap out, switch out, try again, "
    "reroll",
    "SWAP": "swap, swapped, switch, switched, exchange, interchange",
    "OTHER": "another, different, new, fresh, other, some other, something else, better, alternate, else",
    "REMOVE": "remove, removed, drop, dropped, delete, deleted, scrap, discard, skip, omit, exclude, avoid, "
    "get rid of, take out, taken out, take off, throw out, leave out, cut out, eliminate, has to go, must go, "
    "needs to go, should go, hatao, hata do",
    "LOCK": "lock, locked, freeze, pin",
    "KEEP": "keep, kept, retain, retained, stay, remain, preserve",
    "UNLOCK": "unlock, unpin, unfreeze",
    "FINE": "fine, ok, okay, good, great, perfect, alright, all right, nice, excellent, leave, as is, as it is, "
    "as they are, unchanged, untouched, alone, no change, correct, suitable, appropriate, happy with",
    "LIKE": "like, love, liked",
    "MOVE": "move, moved, shift, bring",
    "BEFORE": "before, above, ahead of",
    "AFTER": "after, below",
    "END": "end, bottom",
    "START": "start, beginning, top",
    "EASIER": "easier, simpler, simplify, simplified, lighter, gentler, ease, ease up, tone down, toned down, "
    "dumb down, water down, soften, softer, lighten, go easy",
    "HARDER": "harder, tougher, trickier, toughen, toughen up, stiffer",
    "EASY": "easy, simple, basic, trivial, straightforward, obvious, elementary, direct, doable, accessible, "
    "manageable",
    "MEDIUM": "medium, moderate, average, moderately difficult, moderately hard",
    "HARD": "hard, difficult, tough, tricky, challenging, complex, complicated, advanced, demanding, heavy, rigorous",
    "DIFFICULTY": "difficulty, level, standard, difficulty level, level of difficulty, challenge, toughness",
    "HIGH": "high",
    "LOW": "low",
    "TOO": "too, overly, excessively",
    "VERY": "very, so, quite, really, rather, pretty, extremely",
    "ENOUGH": "enough",
    "MORE": "more, extra, additional, increase, increased, raise, raised, boost, higher, up, bump up, step up, "
    "not enough, too few, "
    "very few, too little, too less, very less, hardly any, lack, lacking, missing, emphasise, emphasize, emphasis on, "
    "focus on, underrepresented, under represented",
    "ADD": "add, added, include, included, insert, put",
    "FEWER": "fewer, less, lesser, reduce, reduced, decrease, decreased, lower, lowered, down, cut, cut down, "
    "cut back, "
    "bring down, too many, too much, so many, so much, a lot of, overrepresented, over represented, "
    "too much focus on, too much emphasis on, less focus on, less emphasis on",
    "AT_LEAST": "at least, atleast, minimum, minimum of",
    "AT_MOST": "at most, maximum, maximum of, no more than, not more than",
    "ONLY": "only, exactly",
    "NOT": "not, never, nothing",
    "NO": "no, without, none, no more, zero",
    "WISH": "should, must, need, needed, want, wanted, make, made, give, get, use, ask, ought, shall, prefer, set, "
    "pick, "
    "choose, take, taken, has to, have to, would like, could be, can be, to be, turn, let, require, find, try",
    "IS": "is, was, seem, look, feel, appear, has, contain, i find, found",
    "ARE": "are, were, have",
    "FROM": "from, on, about, based on, related to, relating to, covering, cover, regarding, testing, test, involving",
    "WITH": "with, by, to, into, for",
    "IN": "in, of, at, under, within, among",
    "INSTEAD": "instead of, in place of, rather than",
    "EXCEPT": "except, except for, apart from, other than, excluding, barring",
    "REST": "rest, remaining, everything else, others, all else, all other, all the other, anything else, nothing else",
    "ALL": "all, every, each, everything",
    "BOTH": "both",
    "PAPER": "paper, exam, overall, question paper, the test, this test, whole test, whole thing",
    "IT": "it, them, they, these, those, this one, that one",
    "SIDE": "alternative, or part, or option, or question, or choice, or side, internal choice, the or, second option, "
    "optional part, or alternative, the or part, the or option, the or question, the or choice",
    "BAD": "wrong, incorrect, bad, poor, weak, unclear, confusing, ambiguous, vague, boring, repeated, repeat, "
    "repetitive, duplicate, lengthy, wordy, too long, too short, error, mistake, typo, out of syllabus, "
    "out of the syllabus, outside the syllabus, not in syllabus, not in the syllabus, off syllabus, not taught, "
    "not been taught, not covered, not been covered, already asked, already done, already been asked, irrelevant, "
    "unsuitable, inappropriate, dislike, hate, no good, incomplete, makes no sense, not make sense, badly worded, "
    "poorly worded, was asked, was done, time consuming, not clear, not belong, not fit, not relevant",
    "FIGURE": "figure, diagram, picture, image, drawing, sketch, fig",
    "AND": "and, plus, as well as, along with",
    "OR": "or, nor",
    "THEN": "then, also, but, however, while, whereas, additionally, finally, lastly, otherwise",
    "BECAUSE": "because, since, coz, cos, as we, as it, as they, as the, as i, so that",
    "RANGE": "through, thru, till, until, upto, up to",
    "LAST": "last, final",
    "A": "a, an",
    "SOME": "some, few, a few, several",
}
FILLER = (
    "please, pls, plz, kindly, thank, thanks, thank you, thx, hi, hello, hey, dear, sir, madam, maam, sorry, "
    "the, this, that, i, we, you, me, us, my, our, your, its, their, can, could, would, will, may, might, do, does, "
    "did, be, "
    "been, being, come, coming, go, just, maybe, perhaps, possibly, possible, if possible, if you can, think, guess, "
    "believe, i feel, bit, a bit, little, a little, slightly, somewhat, much, way, far, lot, a lot, tad, a tad, "
    "a touch, "
    "something, anything, ones, type, kind, sort, based, whole, entire, entirely, completely, there, here, now, again, "
    "instead, as well, still, actually, definitely, student, children, kid, pupil, class, for my students, "
    "for the students, for students, for my class, for this class, for the class, for them, for weak students, "
    "for weaker students, for average students, for me, sure, which, as, any, yet, today, "
    "weightage, weight, coverage, content, portion, stuff, see, same, the same, it would be great if, "
    "it would be nice if, it would be better if, it would be good if, it will be better if, is it possible to, "
    "would it be possible to, would you mind, how about, what about, when you can, "
    "good morning, good afternoon, good evening, looks good but, out, am, between, position, place, positions, "
    "in class, last year, last time, last week, last test, in the last test, in the last exam, in general, generally, "
    "altogether, drawn, going, appreciate, asked, ko, ke, ka, karo, kar do, kijiye"
)
