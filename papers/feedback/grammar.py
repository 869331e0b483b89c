"""The sentences that feedback is made of.

A word in capitals is a token's tag (lexicon.py; references.py makes NUMBERED, GROUP and COUNT). `<name>` is a term,
and `{name: …}` is a piece that the clause's meaning uses. Brackets, `|`, `?`, `*` and `+` are as in a regex.
Politeness and articles have been dropped before a clause gets here.
"""

import re
from collections.abc import Iterable
from functools import cache

from .lexicon import TAGS

TERMS = {
    "joint": "(COMMA | AND | OR)+",
    "be": "(IS | ARE)",
    "level": "(EASY | MEDIUM | HARD)",
    "replace": "(REPLACE | SWAP | REMOVE)",
    "noun": "(QUESTION | GROUP) QUESTION?",
    # "Circles", "the Circles and Triangles chapters"
    "kinds": "CHAPTER? KIND+ CHAPTER? (<joint> (FROM | IN)? CHAPTER? KIND+ CHAPTER?)*",
    "of kinds": "(FROM | IN)? <kinds>",
    # Which questions: "Q7", "the OR of Q21", "the Circles question Q4"
    "named": """(QUESTION IN?)? BOTH? (SIDE (IN | FROM | WITH)? BOTH?)? (KIND QUESTION?)? NUMBERED (IN? SIDE)?
        ((IN | FROM) (GROUP | PAPER))? (FROM <kinds> (?= WITH))?""",
    # "all the hard MCQs from Circles in Section A", "questions with no model answer"
    "how many": "(ALL | BOTH | SOME | COUNT | A | REST) IN?",
    "lacking": """(WITH | IN)? (<be> | WISH)? (NO | NOT ARE? | TOO_FEW) A? (ANSWER | SOLVED)
        | ANSWER <be>? (TOO_FEW | UNTAUGHT)""",
    "narrowed": """(<be>? (FROM | IN) <kinds> | (IN | FROM) ALL? (GROUP | PAPER) | <lacking>
        | (WITH | <be> | WISH) A? FIGURE)""",
    "group": """<how many>* <level>? <kinds>? (<noun> | SIDE) <narrowed>*
        | <how many>+ (<kinds> | <narrowed>+) | (ALL | BOTH | REST)+
        | <how many>* (PAPER | IT) QUESTION? ALL?
        | <kinds> ((IN | FROM) (GROUP | PAPER))?""",
    "target": "(<named> | <group>)",
    "list": "<target> (<joint> <target> | (?= NUMBERED) <named>)*",
    "targets": "ONLY? <list> (COMMA? (EXCEPT | BUT? NOT) <list>)? (ONLY | TOO)?",
    # What they should become: "an easier one from Circles", "not from Statistics"
    "easier": "MORE? EASIER | FEWER HARD | MORE EASY | (FEWER | LOW) (IN)? DIFFICULTY | NOT (TOO | VERY) HARD",
    "harder": "MORE? HARDER | FEWER EASY | MORE HARD | (MORE | HIGH) (IN)? DIFFICULTY | NOT (TOO | VERY) EASY",
    "not from": "(NOT WISH? | NO QUESTION? | INSTEAD | EXCEPT) (FROM | IN)? <kinds>",
    "elsewhere": "(FROM | IN)? (A | SOME)? OTHER CHAPTER",
    "alike": "KEEP? ((FROM | IN)? SAME (CHAPTER | DIFFICULTY)? | (CHAPTER | DIFFICULTY) (WISH | KEEP | <be>)* SAME)",
    "answered": "(WITH | <be>) A? ANSWER",
    "wish": """(<easier> | <harder> | <not from> | <elsewhere> | <alike> | <answered>
        | IN? VERY? <level> DIFFICULTY? | <of kinds> | OTHER)""",
    "glue": "(A | SOME | COUNT | ONLY | WITH | <be> | QUESTION | (?<! AND) (?<! COMMA) (?<! BUT) GROUP)",
    "wishes": "<glue>* <wish> ((AND | BUT | COMMA)? <glue>* <wish>)* (QUESTION | GROUP | ONLY | TOO)?",
    # What there should be more or fewer of: "hard questions", "Statistics MCQs", "questions on Circles"
    "graded": "(<level> | EASIER | HARDER) DIFFICULTY?",
    "sort": "<graded>? (<noun> | MARK)? (FROM | IN | WITH)? <kinds> <noun>? | <graded> <noun>",
    "where": "((IN | WITH | FROM) (GROUP | PAPER))? (ONLY | TOO)?",
    "more or fewer": "(MORE | FEWER | TOO_MANY | TOO_FEW | AT_LEAST | AT_MOST)",
    "degree": "(TOO | VERY)*",
    "anything from": "(A | ALL)? QUESTION? (FROM | IN)?",
    "paper": "((IN | FROM | WITH) PAPER)?",
    # A clause may open "In Section B, …" and "I want you to …".
    "opening": "({within: (IN | WITH) GROUP} COMMA?)? (IN (?= NUMBERED SIDE))? (ONLY (?= <replace>))?"
    " (WISH WITH? (?= WISH | <replace> | ADD | MOVE | KEEP))*",
}

# The first rule that fits a clause gives its meaning: the function of that name in meanings.py.
RULES = [
    ("courtesy", "(FINE | LIKE | VERY | ALL | PAPER | REST | QUESTION | <be>)* FINE (PAPER | ALL)?"),
    # The OR of a question, and its place
    ("drop_or", "(REMOVE | NO WISH? (IN | WITH)? | NOT WISH) A? (SIDE | OR) WISH? (IN | FROM | WITH)? {targets:"
        " <list>}"),
    ("drop_or", "(REMOVE | NO | NOT WISH) ALL? SIDE <paper>"),
    ("drop_or", "REMOVE {targets: <named>} (IN? (SIDE | OR))"),
    ("drop_or", "{targets: <list>} REMOVE (SIDE | OR)"),
    ("drop_or", "{targets: <list>} (WISH NOT | NOT WISH | WISH <be>? NO | NO) <be>? A? (SIDE | OR)"),
    ("add_or", "(ADD | WISH) A? (SIDE | OR) (IN | WITH) {targets: <list>}"),
    ("exchange", "(INTERCHANGE | (INTERCHANGE | SWAP | REPLACE) PLACE IN?) {first: <named>} (AND | WITH |"
        " COMMA) {second: <named>} PLACE?"),
    ("exchange", "SWAP {first: <named>} (WITH {second: <named>} | AND {third: <named>} PLACE)"),
    ("exchange", "{first: <named>} AND {second: <named>} (WISH | <be>)* (INTERCHANGE PLACE? | (SWAP | REPLACE) PLACE)"),
    ("exchange_or_replace", "SWAP {first: <named>} AND {second: <named>}"),
    ("move", "(MOVE | ADD | WISH | KEEP) {first: <named>} {to: BEFORE | AFTER | WITH PLACE?} {second: <named>}"),
    ("move", "{first: <named>} WISH MOVE? {to: BEFORE | AFTER} {second: <named>}"),
    ("move", "(MOVE | ADD | KEEP) {first: <named>} (WITH | IN) {to: END | START} (IN (GROUP | SECTION | PAPER))?"),
    ("move", "MOVE {first: <named>} (WITH | IN) {to: GROUP}"),
    # Figures
    ("figure", "{verb: ADD | WISH | REMOVE | NO WISH? | NOT WISH | REPLACE | EDIT} (IN | WITH)? A? OTHER? FIGURE"
        " (IN | FROM | WITH) {targets: <list>}"),
    ("figure", "{verb: ADD | REMOVE | REPLACE | EDIT} {targets: <named>} FIGURE"),
    ("figure", "{targets: <list>} {verb: WISH | NOT WISH | <be>? (NO | TOO_FEW)} <be>? A? FIGURE"),
    ("figure", "FIGURE (IN | FROM | WITH) {targets: <list>} <be>? {verb: <degree> (BAD | FAULT | TOO_FEW | NOT FINE)}"),
    ("figure", "FIGURE <be>? {verb: TOO_FEW | WISH | BAD | FAULT | NOT FINE} (IN | FROM | WITH) {targets: <list>}"),
    ("figure", "{targets: <named>} FIGURE <be>? {verb: <degree> (BAD | FAULT | TOO_FEW | NOT FINE)}"),
    # What has been taught
    ("leave_out", "(ARE | IS)? UNTAUGHT <anything from> {kinds: <kinds>} <paper>"),
    ("leave_out", "{kinds: <kinds>} (QUESTION | IT)? <be>? UNTAUGHT <paper>"),
    ("leave_out", "(NO WISH? IN? | NOT (WISH | ADD)* | REMOVE) <anything from> {kinds: <kinds>} QUESTION? <paper>"),
    ("leave_out", "(NO <kinds>)+ NO {kinds: <kinds>}"),
    ("leave_out", "QUESTION? FROM? {kinds: <kinds>} QUESTION? (WISH? <be>? REMOVE | WISH NOT ADD? <be>?) <paper>"),
    ("leave_out", "PAPER? WISH+ <be>? NO QUESTION? FROM? {kinds: <kinds>} QUESTION? <paper>"),
    ("leave_out_that", "(NO | NOT (WISH | ADD)*) QUESTION? (FROM | IN) IT | NOT ADD IT?"),
    ("keep_to", "<be>? (ONLY <be>? TAUGHT | TAUGHT ONLY) {kinds: <kinds>}"),
    ("leave_out", "<be>? TAUGHT ALL CHAPTER? (EXCEPT | BUT) {kinds: <kinds>}"),
    ("leave_out", "ALL CHAPTER? <be>? TAUGHT (EXCEPT | BUT) {kinds: <kinds>}"),
    ("keep_to", "{kinds: <kinds>} ONLY"),
    ("keep_to", "ONLY {kinds: <kinds>} <be> (IN PAPER)?"),
    ("keep_to", "PAPER <be> ONLY FROM {kinds: <kinds>}"),
    ("keep_to", "PAPER <be> FROM {kinds: <kinds>} ONLY"),
    ("keep_to", "SYLLABUS (WITH PAPER)? <be> ONLY? {kinds: <kinds>} ONLY?"),
    ("keep_to", "<be>? TAUGHT {kinds: <kinds>} ONLY"),
    ("keep_to", "ONLY {kinds: <kinds>} <be>? TAUGHT"),
    ("keep_to", "(ALL? (PAPER | QUESTION)? (WISH | KEEP)+ (PAPER | QUESTION)?)? ONLY"
        " (WISH | ADD)? QUESTION? FROM? {kinds: <kinds>} QUESTION?"),
    ("keep_to", "PAPER? (WISH | KEEP)+ (QUESTION | PAPER)? FROM? {kinds: <kinds>} QUESTION? ONLY"),
    ("keep_to", "KEEP (PAPER | QUESTION | IT) WITH {kinds: <kinds>} ONLY?"),
    ("keep_up_to", "<be>? ONLY? (TAUGHT | SYLLABUS <be>? | PAPER? WISH QUESTION?)? ONLY? RANGE {kinds: <kinds>} ONLY?"),
    ("taught", "<be>? TAUGHT {kinds: <kinds>} | {subject: <kinds>} <be>? TAUGHT"),
    # Questions that stay
    ("keep_except", "{targets: <group>}? <be>? VERY? FINE COMMA? EXCEPT {others: <list>}"),
    ("keep", "{verb: KEEP | LOCK | UNLOCK | LIKE | FINE WITH?} {targets: <targets>} (FINE | SAME)*"),
    ("keep", "{targets: <targets>} (<be> | WISH)* VERY? {verb: FINE | KEEP | LOCK | UNLOCK | SAME} (FINE | SAME)*"),
    ("keep", "{verb: NOT | NO WISH WITH} (WISH WITH?)? (<replace> | EDIT) IN? {targets: <targets>}"),
    ("keep", "{targets: <targets>} {verb: WISH NOT | NOT WISH | WISH NO} (<replace> | EDIT)"),
    ("keep", "{verb: EXCEPT | NOT} {targets: <list>}"),
    # More and fewer
    ("amount", "(WISH | ADD | KEEP)* (A | SOME)? {count: COUNT}? {verb: <more or fewer>} (FROM | IN | WITH)?"
        " {number: COUNT}? {sort: <sort>} {where: <where>} (WITH {total: COUNT})? (INSTEAD {instead: <sort>})?"),
    ("amount", "({part: GROUP} | PAPER)? (WISH | <be>)+ (A | SOME)? {count: COUNT}? {verb: <more or fewer>}"
        " {number: COUNT}? {sort: <sort>} {where: <where>}"),
    ("amount", "(WISH | ADD)* {verb: ADD | WISH} (A | SOME | OTHER)* {count: COUNT}? {sort: <sort>} {where: <where>}"
        " (INSTEAD {instead: <sort>})?"),
    ("amount", "(WISH | KEEP | ADD)* {verb: ONLY} {count: COUNT} {sort: <sort>} {where: <where>}"),
    ("amount", "{verb: REMOVE} (SOME | {count: COUNT | A}) IN? {sort: <sort>} {where: <where>}"),
    ("amount", "WISH? {sort: <sort>} (WISH | <be>)* {verb: <more or fewer>} (QUESTION | MARK)? {where: <where>}"),
    ("amount", "<be> {verb: NO | NOT} A? {sort: <sort>} {where: <where>}"),
    ("amount_of_that", "(WISH | ADD)* ONLY? {verb: MORE | FEWER | (?<= ADD) SOME MORE?} QUESTION? ((IN | FROM)? IT)?"),
    ("fixed_counts", "(WISH | ADD | <be>)* A? COUNT? (<more or fewer> | ADD) (A | COUNT)? OTHER? <noun> <where>"),
    # Replacing
    ("change", "{verb: <replace>} {targets: <targets>}"
        " ((?= WITH | FROM | SAME | KEEP) {wishes: <wishes>} | WITH A? QUESTION)?"),
    ("change", "{verb: <replace>} {targets: <targets>} WITH {wishes: <glue>* GROUP QUESTION?}"),
    ("change", "{targets: <targets>} (WISH | <be> | WITH)* A? {verb: <replace>}"
        " ((?= WITH | FROM) {wishes: <wishes>})?"),
    ("change", "WISH {targets: <targets>} WISH? {verb: <replace>}"),
    ("change", "VERY? {verb: NOT VERY? (LIKE | WISH) | NO WISH IN? | BAD} {targets: <targets>}"),
    ("change", "(WISH | KEEP | EDIT) {targets: <targets>} WISH? {wishes: <wishes>}"),
    ("change", "(WISH | ADD)* A? {wishes: OTHER | MORE? (EASIER | HARDER)} {targets: <named> | GROUP | PAPER}"),
    ("change", "(WISH | ADD)+ A? {wishes: (MORE | FEWER)? <level>} {targets: PAPER}"),
    ("change_or", "(WISH | ADD)* A? {wishes: OTHER | EASIER | HARDER} (SIDE | OR) (WITH | IN) {targets: <list>}"),
    ("change", "{wishes: EASIER | HARDER} (DIFFICULTY IN)? {targets: <targets>}"),
    ("change", "{wishes: (MORE | FEWER) DIFFICULTY} (IN | WITH) {targets: <targets>}"),
    ("change", "(WISH | ADD)* {wishes: <wishes>} (WITH | IN | INSTEAD) {targets: <targets>}"),
    ("change", "(WISH | ADD)* {wishes: <wishes>} (WITH | IN | INSTEAD) {targets: <named>} {more: <wishes>}"),
    ("change", "(WITH | IN | INSTEAD) {targets: <targets>} COMMA? (WISH | ADD)* {wishes: <wishes>}"),
    # Complaints
    ("too", "(DIFFICULTY IN)? {targets: <targets>}? DIFFICULTY? {verb: <be>}? {fault: (TOO | VERY)+ (EASY | HARD)}"
        " (WITH (IT | A? GROUP) | <be>)?"),
    ("too", "{targets: <targets>}? {verb: <be>} A? {fault: EASY | HARD | EASIER | HARDER} QUESTION?"),
    ("too", "{targets: <targets>}? {verb: <be>}? {fault: NOT (EASY | HARD) ENOUGH | NOT VERY? (HARD | EASY)}"),
    ("too", "(DIFFICULTY IN)? {targets: <targets>}? DIFFICULTY? {verb: <be>} {fault: <degree> (HIGH | LOW)}"),
    ("too", "{targets: <targets>} {fault: EASY | HARD} {verb: <be>}"),
    ("too", "DIFFICULTY {verb: <be>}? {fault: <degree> (HIGH | LOW)}"),
    ("describes", "{targets: <named>} <lacking>"),
    ("describes", "ANSWER <be>? (TOO_FEW | UNTAUGHT) (WITH | IN) {targets: <list>}"),
    ("describes", "NOT WISH {targets: <list>} (EASIER | HARDER)"),
    ("describes", "{targets: <list>} {verb: <be>} A? (FROM | IN)? {kinds: <kinds>} QUESTION?"),
    ("dislike", "{targets: <targets>}? {verb: <be>}? A? FROM? {fault: <degree> (BAD | UNTAUGHT | NOT VERY?"
        " FINE)} QUESTION?"),
    ("dislike", "<be>? {fault: BAD | UNTAUGHT} {targets: <targets>}"),
    # Without a verb, or without saying again which questions are meant
    ("change", "{targets: <targets>} BOTH? (WISH+ (WITH | IT)? | (?! <be> | <level> $)) {wishes: <wishes>}"),
    ("change", "{targets: <targets>} {wishes: <wishes>} WISH"),
    ("same_again", "{targets: <named>} {wishes: <level>}"),
    ("change", "(WISH | ADD | KEEP)* {verb: <replace>}? {wishes: <wishes>}"),
    ("change", "{verb: <replace>} (WITH A? QUESTION)?"),
]  # fmt: skip

_PIECE = re.compile(r"<([a-z][a-z ]*)>|\{(\w+):|\b([A-Z][A-Z_]*)\b|(\})|\((?!\?)|\s+")


_LETTERS = {tag: chr(0xE000 + index) for index, tag in enumerate(TAGS)}  # so that a clause is a string


def spelt(tags: Iterable[str]) -> str:
    return "".join(_LETTERS[tag] for tag in tags)


def _expanded(source: str) -> str:
    def piece(found: re.Match[str]) -> str:
        term, name, tag, closing = found.groups()
        if term:
            return f"(?:{_expanded(TERMS[term])})"
        if name:
            return f"(?P<{name}>"
        return _LETTERS[tag] if tag else ")" if closing else "(?:" if found[0] == "(" else ""

    return _PIECE.sub(piece, source)


@cache
def pattern(source: str) -> re.Pattern[str]:
    return re.compile(_expanded(source))
