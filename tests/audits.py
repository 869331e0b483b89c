"""A small batch, and the steps of an audit of it."""

import io

from PIL import Image

from questionbank import api as bank
from questionbank.content import markup
from questionbank.content.draft import Content, Draft, Figure, Format, Origin
from questionbank.models import Batch
from review import api
from review.auditing.contract import Contract
from review.models import Exhibit
from review.releasing.edition import SIGN_OFFS

RIGHT = {"A-1": "B", "A-2": "C", "A-3": "0.5", "B-4": "Nectar loses water."}  # A-2's supplied key is wrong
READING = {"axes": "Month, jars", "values": "May: 4\nJune: 9", "source_match": "exact"}


def picture(colour):
    out = io.BytesIO()
    Image.new("RGB", (60, 40), colour).save(out, "PNG")
    return Figure.of(out.getvalue())


CHART, SKETCH = picture("orange"), picture("blue")


def drafts():
    contents = [
        Content(
            f"In the graph shown, which month gave most honey?\n{markup.picture(CHART.sha256)}",
            {"A": "May", "B": r"\textbf{June}", "C": "July", "D": "August"},
            "B",
            f"SECRET: its bar is tallest. {markup.picture(SKETCH.sha256)}",
            figures=[CHART, SKETCH],
            marks=1,
        ),
        Content(
            "A hive <script>alert(1)</script> has $2^{3}$ frames, [so](javascript:x) $a<b$ how many is that?",
            {"A": "-5", "B": "6", "C": "8", "D": "=9"},
            "B",
            "SECRET: $2 \\times 3 = 6$, *not* $30^\\circ$ or 5_000.\n| a | b |\n| --- | --- |\n| 1 | $|x|$ |",
            marks=1,
        ),
        Content("One jar of two is what fraction?", accepted=["1/2", "SECRET half"], format=Format.NUMERIC, marks=1),
        Content("Explain how nectar becomes honey.", answer_text="SECRET: it dries.", format=Format.SHORT, marks=3),
    ]
    return [Draft(c, Origin("bees.pdf", str(n), section="AB"[n > 3])) for n, c in enumerate(contents, 1)]


def new_batch(rows=None):
    scope = bank.make_scope("PPSC", "Beekeeping")
    batch = Batch.objects.create(title="bees.pdf", exam=scope.exam, subject="Beekeeping", state="done")
    source = batch.sources.create(asset=bank.store_file(b"%PDF-1.7 bees"), name="bees.pdf", role="questions")
    bank.store_drafts(rows or drafts(), scope, batch=batch, source=source)
    return batch


def new_audit(**terms):
    return api.start_audit(None, new_batch(), Contract(**{"count": 4, **terms}))


def item(audit, label):
    api.refresh(audit)
    return audit.items.get(label=label)


def standing(audit, label):
    return api.standing_of(item(audit, label))


def lock_exhibits(audit, *readers):
    for exhibit in Exhibit.objects.filter(item__audit=audit, agreement=None, is_current=True):
        for reader in readers:
            api.record_reading(reader, exhibit, READING)


def solve(audit, person, answers=RIGHT):
    round = api.start_round(audit, person)
    for answer in round.answers.all():
        api.save_answer(answer, answers[answer.item.label], f"Worked out by {person}.")
    api.lock_round(round)
    return round


def solved(first, second, **terms):
    audit = new_audit(**terms)
    lock_exhibits(audit, first, second)
    solve(audit, first)
    solve(audit, second)
    return audit


def finished(first, second):
    audit = solved(first, second)
    for label in ("A-1", "A-2", "B-4"):
        verdicts = {"explanation": "verified", "model_answer": "right"}
        api.settle(first, item(audit, label), seen=None, final_answer=RIGHT[label], proof="It follows.", **verdicts)
    defect = item(audit, "A-2").defects.get()
    api.repair_defect(first, defect, seen=None, content=api.proposed_repair(defect), note="Two cubed is eight.")
    return audit


def sign_all(audit, first, second):
    for kind in SIGN_OFFS:
        signer = second if kind == "independent" else first
        api.sign_off(signer, audit, kind, api.current_release(audit).content_sha256)
