"""The words of feedback, by what they do in a sentence. Phrases are separated by commas."""

import re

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
    "QUESTION": "q, qn, qs, qu, que, ques, quest, qno, qstn, question, problem, item, number, num, sum, numbered, "
    "number of question",
    "SECTION": "section, sec, sect, part",
    "MARK": "mark, marker",
    "CHAPTER": "chapter, ch, chap, lesson, topic, unit, concept, area",
    "REPLACE": "replace, replaced, replacing, replacement, change, changed, changing, redo, redone, regenerate, chng, "
    "badlo, badal do, badal, badaliye, substitute, refresh, reject, swap out, switch out, try again, reroll, "
    "regenerated, swapped out, a replacement for, replacement for",
    "SWAP": "swap, swapped, switch, switched",
    "INTERCHANGE": "interchange, exchange, interchanged",
    "PLACE": "place, position, order, around, with each other",
    "EDIT": "edit, modify, alter, revise, rework, touch, touched, fix, reword, rephrase, rewrite, reframe, shorten, "
    "change the numbers, change the values, change the wording, change the options, check, recheck, redraw, disturb",
    "OTHER": "another, different, new, fresh, other, some other, any other, something else, anything else, better, "
    "alternate, else, clearer",
    "SAME": "same, similar",
    "REMOVE": "remove, removed, drop, dropped, delete, deleted, scrap, discard, skip, skipped, omit, omitted, exclude, "
    "excluded, avoid, avoided, get rid of, take out, take away, taken out, take off, throw out, leave out, left out, "
    "cut out, eliminate, has to go, have to go, must go, needs to go, should go, can go, hatao, hata do, nikal do, "
    "cancel",
    "LOCK": "lock, locked, freeze, pin",
    "KEEP": "keep, kept, keeping, retain, retained, stay, remain, preserve, stick to, stick with, restrict, limit",
    "UNLOCK": "unlock, unpin, unfreeze",
    "FINE": "fine, ok, okay, good, great, perfect, alright, all right, nice, excellent, leave, as is, as it is, "
    "as they are, unchanged, untouched, alone, no change, no change needed, no change required, correct, suitable, "
    "appropriate, happy with, well balanced, balanced, theek, thik, well done, good job, good work, clear, proper",
    "LIKE": "like, love, liked",
    "MOVE": "move, moved, shift, bring",
    "BEFORE": "before, above, ahead of",
    "AFTER": "after, below",
    "END": "end, bottom",
    "START": "start, beginning, top",
    "EASIER": "easier, simpler, simplify, simplified, lighter, gentler, ease, ease up, tone down, toned down, "
    "dumb down, water down, soften, softer, lighten, go easy on, go easy, easy karo, easy kar do, aasan karo",
    "HARDER": "harder, tougher, trickier, toughen, toughen up, stiffer, tough karo, tough kar do",
    "EASY": "easy, simple, basic, giveaway, a giveaway, childish, trivial, straightforward, obvious, elementary, "
    "direct, doable, accessible, manageable, aasan, asaan, scoring",
    "MEDIUM": "medium, moderate, average, normal, ordinary, moderately difficult, moderately hard",
    "HARD": "hard, difficult, tough, tricky, challenging, complex, complicated, advanced, demanding, heavy, rigorous, "
    "mushkil",
    "DIFFICULTY": "difficulty, level, standard, difficulty level, level of difficulty, challenge, toughness",
    "HIGH": "high",
    "LOW": "low",
    "TOO": "too, overly, excessively",
    "VERY": "very, so, quite, really, rather, pretty, extremely, bahut",
    "ENOUGH": "enough",
    "MORE": "more, extra, additional, increase, increased, raise, raised, boost, higher, bump up, step up, emphasise, "
    "emphasize, emphasis on, focus on, more focus on, focus more on, more emphasis on, concentrate on, zyada",
    "FEWER": "fewer, less, lesser, lessen, reduce, reduced, decrease, decreased, lower, lowered, cut, cut down, "
    "cut down on, cut back, cut back on, bring down, less focus on, less emphasis on, kam, go light on",
    "TOO_MANY": "too many, too much, so many, so much, a lot of, overrepresented, over represented, "
    "too much focus on, too much emphasis on, dominate, overloaded with, too heavy on",
    "TOO_FEW": "not enough, too few, very few, too little, too less, very less, very little, hardly any, barely any, "
    "lack, lacking, missing, underrepresented, under represented",
    "ADD": "add, added, include, included, insert, put, put in",
    "AT_LEAST": "at least, atleast, minimum, minimum of",
    "AT_MOST": "at most, maximum, maximum of, no more than, not more than",
    "ONLY": "only, exactly, sirf",
    "NOT": "not, never, nothing, mat, nahi",
    "NO": "no, without, none, no more, zero",
    "WISH": "should, shd, shud, must, need, needed, want, wanted, make, made, give, given, get, use, ask, ought, "
    "shall, prefer, set, pick, choose, take, taken, has to, have to, would like, could be, can be, to be, turn, let, "
    "require, required, find, try, chahiye, provide, frame, suggest",
    "IS": "is, is having, was, seem, look, feel, appear, has, contain, i find, found, hai",
    "ARE": "are, are having, were, have, hain",
    "FROM": "from, on, about, based on, related to, relating to, covering, cover, regarding, testing, involving",
    "WITH": "with, by, to, into, for, having",
    "IN": "in, of, at, under, within, among",
    "INSTEAD": "instead of, in place of, rather than",
    "EXCEPT": "except, except for, apart from, other than, excluding, barring, leaving, leaving aside, besides, "
    "anything but",
    "REST": "rest, remaining, everything else, others, all else, all other, all the other, nothing else",
    "ALL": "all, every, each, everything, whole, entire, full, complete",
    "BOTH": "both",
    "PAPER": "paper, exam, test, question paper, thing, draft",
    "IT": "it, them, they, these, those, this one, that one, that chapter, this chapter, those chapters",
    "SIDE": "alternative, or part, or option, or question, or choice, or side, internal choice, the or, second option, "
    "optional question, alternative question, alternate question, optional part, or alternative, the or part, "
    "the or option, the or question, the or choice, an or, choice, its or",
    "ANSWER": "answer, model answer, solution, answer key, marking scheme",
    "SOLVED": "answered, solved",
    # Dislike of a named question replaces it.
    "BAD": "bad, poor, weak, unclear, confusing, ambiguous, vague, boring, repeated, repeat, repetitive, duplicate, "
    "already asked, already done, already been asked, already seen, already given, already solved, already came, "
    "already appeared, already used, already discussed, asked before, done before, seen before, was asked, was done, "
    "irrelevant, unsuitable, inappropriate, dislike, hate, no good, makes no sense, not make sense, badly worded, "
    "poorly worded, not belong, not fit, not relevant, not needed, not required, not happy with, not satisfied with, "
    "not up to the mark, not upto the mark, silly, useless, outdated, leaked, predictable, common",
    # A remark about a mistake or about length replaces nothing.
    "FAULT": "wrong, incorrect, error, mistake, typo, misprint, spelling, misspelt, misspelled, incomplete, galat, "
    "not correct",
    "LENGTH": "lengthy, wordy, too long, too short, very long, very short for, so long, quite long, bit long, "
    "little long, time consuming, longer, shorter, length, too big, is long, is short, are long",
    "UNTAUGHT": "out of syllabus, beyond syllabus, beyond the syllabus, out of the syllabus, outside the syllabus, "
    "outside syllabus, outside our syllabus, removed by the board, deleted by the board, not in syllabus, "
    "not in the syllabus, not in our syllabus, not in my syllabus, not part of the syllabus, not part of syllabus, "
    "off syllabus, out of course, out of portion, deleted from the syllabus, removed from the syllabus, "
    "deleted portion, deleted syllabus, deleted topic, deleted part, deleted from syllabus, pending, yet to teach, "
    "yet to cover, yet to be taught, yet to be covered, yet to start, not in the portion, "
    "not included in the syllabus, not coming, not there, is not included, are not included, will be taught, "
    "will be covered, will be done, for next term",
    "SYLLABUS": "syllabus, course",
    "TAUGHT": "taught, teach, covered, done, finished, completed, studied, started, reached, learnt, learned",
    "FIGURE": "figure, diagram, picture, image, drawing, sketch, fig",
    "AND": "and, plus, as well as, along with, aur",
    "OR": "or, nor",
    "BUT": "but, however, while, whereas, though",
    "THEN": "then, also, additionally, finally, lastly, otherwise, hence, therefore",
    "BECAUSE": "because, since, even i, even we, even the, coz, cos, as we, as it, as they, as the, as i, as my, "
    "as our, as this, as student, so that, due to",
    "RANGE": "through, thru, till, until, upto, up to",
    "LAST": "last, final",
    "A": "a, an",
    "SOME": "some, few, a few, several",
}
TAGS = (*WORDS, "NUMBERED", "GROUP", "COUNT", "KIND", "COMMA", "STOP", "UNKNOWN")
FILLER = (
    "please, pls, plz, kindly, thank, thanks, thank you, thx, hi, hello, hey, dear, sir, madam, maam, sorry, the, "
    "this, that, i, we, you, me, us, my, our, your, its, their, can, could, would, will, may, might, do, does, did, "
    "be, been, being, come, coming, go, just, maybe, perhaps, possibly, possible, if possible, if you can, think, "
    "guess, believe, i feel, bit, a bit, little, a little, slightly, somewhat, much, way, far, lot, a lot, tad, a tad, "
    "a touch, something, anything, type, kind, sort, based, entirely, completely, totally, fully, altogether, at all, "
    "there, here, now, again, instead, as well, still, actually, definitely, student, children, kid, pupil, class, "
    "for my students, for the students, for students, for our students, for my class, for this class, for the class, "
    "for them, for weak students, for weaker students, for average students, for my kids, for the children, for me, "
    "for now, sure, which, as, any, yet, so far, till now, today, overall, weightage, weight, weightage to, "
    "weightage for, importance to, coverage, content, portion, stuff, see, it would be great if, it would be nice if, "
    "it would be better if, it would be good if, it will be better if, is it possible to, would it be possible to, "
    "would you mind, how about, what about, when you can, good morning, good afternoon, good evening, out, am, "
    "between, in class, last year, last time, last week, last test, in the last test, from the last paper, "
    "from the last test, in the last paper, in the last exam, in the previous test, in the unit test, this time, "
    "in general, generally, drawn, going, dear team, dear sir, respected sir, this term, this year, this month, "
    "this semester, next month, next week, next term, later, appreciate, asked, ko, ke, ka, ki, se, karo, kar do, "
    "kijiye, karein, thoda, asap, immediately, in its place, from last year paper, single question, theorem, "
    "anyone can guess, set of, why is there, why are there, u, ur, yaar, ji, na, bhai, it is requested to, "
    "you are requested to, request you to, i request, better to, it is better to, look into it, look into this, "
    "do the needful, regards, for bright students, for toppers, for good students, for the toppers, anywhere, "
    "whatever you do, topper, bright student, weak student, hod, principal, coordinator, parent, in their place, "
    "for this test, for this exam, in this test, in this exam, from this test"
)
# A statement that begins with one of these, and asks for nothing, is the teacher's reason for a request.
SUBJECTS = frozenset(
    re.findall(
        r"\w+",
        "we i they it my our the this that these those there he she most many some nobody everyone students children "
        "kids already which same anyone class only everybody half none toppers parents",
    )
)
