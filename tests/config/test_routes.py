"""Every route, as everyone. The teacher owns all that there is, and has a paper for tomorrow."""

import io
import re
import zipfile
from datetime import timedelta
from types import SimpleNamespace
from urllib.parse import urljoin

import pytest
from django.contrib import admin as django_admin
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, resolve, reverse
from django.utils import timezone
from lxml import html

from papers import api as papers
from questionbank import api as bank
from questionbank.content.draft import Content, Format
from questionbank.extraction import InputFile
from questionbank.models import School
from review import api as review
from tests import audits
from tests.conftest import account
from tests.papers.results.support import add, group_of
from tests.papers.support import blueprint, drafts
from tests.papers_in_pdf import maths_paper
from tests.support import run_jobs, store

# Who is let in: anonymous (-), the teacher (T), another teacher (O), a reviewer (R), an admin (A).
ROUTES = {
    "home": ("TORA",),
    "health": ("-TORA",),
    "setup": ("-TORA", "token"),
    "login": ("-TORA",),
    "logout": ("TORA",),
    "password_change": ("TORA",),
    "status": ("A",),
    "back_up": ("A",),
    "download_backup": ("A", "backup"),
    "download_model": ("A",),
    "leaver": ("A", "teacher"),
    "admin_login": ("TORA",),
    "admin_front": ("A",),
    "job": ("TA", "job"),
    "cancel_job": ("TA", "job"),
    "retry_job": ("TA", "job"),
    "bank:list": ("TORA",),
    "bank:coverage": ("TORA",),
    "bank:export": ("TORA",),
    "bank:bulk": ("TOR",),
    "bank:undo": ("T", "group"),
    "bank:new": ("TOR",),
    "bank:preview": ("TOR",),
    "bank:question": ("TA", "typed"),
    "bank:edit": ("T", "private"),
    "bank:retire": ("T", "private"),
    "bank:bring_back": ("T", "private"),
    "bank:report": ("TA", "typed"),
    "bank:picture": ("TOR",),
    "bank:figure": ("TORA", "chart"),
    "bank:source": ("TA", "source"),
    "bank:page": ("TA", "source", 1),
    "uploads:list": ("TOR",),
    "uploads:new": ("TOR",),
    "uploads:detail": ("T", "upload"),
    "uploads:template": ("TOR",),
    "uploads:columns": ("T", "upload"),
    "uploads:keys": ("T", "upload"),
    "uploads:read_again": ("T", "upload"),
    "uploads:remove_hint": ("T", "upload"),
    "uploads:share": ("T", "upload"),
    "uploads:undo": ("T", "upload"),
    "take_back_upload": ("T", "upload"),
    "delete_upload": ("T", "upload"),
    "review:queues": ("TOR",),
    "review:next": ("TOR",),
    "review:recent": ("TOR",),
    "review:question": ("T", "private"),
    "review:tags": ("T", "private"),
    "review:crop": ("T", "private", 0),
    "review:batch_panel": ("T", "upload"),
    "review:spot_check": ("T", "upload"),
    "review:page": ("T", "upload", 1),
    "review:audits": ("R",),
    "review:audit": ("R", "audit"),
    "review:exhibit": ("R", "audit", "exhibit"),
    "review:rounds": ("R", "audit"),
    "review:item": ("R", "audit", "item"),
    "review:defect": ("R", "audit", "defect"),
    "review:release": ("R", "audit"),
    "review:release_download": ("R", "audit", "release", "files"),
    "review:round": ("",),  # these three are for someone whose round is open
    "review:round_question": ("", 1),
    "review:round_picture": ("", 1, "chart"),
    "papers:list": ("TOA",),
    "papers:home_panel": ("TOA",),
    "papers:question_panel": ("TOA", "used"),
    "papers:new": ("TO",),
    "papers:pattern": ("TO",),
    "papers:delete_pattern": ("T", "pattern"),
    "papers:blank": ("TO",),
    "papers:forecast": ("TA", "draft"),
    "papers:proofread": ("TA", "draft"),
    "papers:suggest": ("TA", "draft"),
    "papers:alternative": ("TA", "draft", 0, 0),
    "papers:from_bank": ("TO",),
    "papers:detail": ("TA", "draft"),
    "papers:add": ("TA", "by_hand"),
    "papers:swap": ("TA", "draft", 0, 0),
    "papers:edit": ("TA", "draft", 0, 0),
    "papers:own": ("TA", "draft", 0, 0),
    "papers:figure": ("TA", "draft", 0, 0),
    "papers:first": ("TO",),
    "papers:draft_replacements": ("T", "draft", 0, 0),
    "papers:gaps": ("T", "with_gaps"),
    "papers:drafts": ("T", "draft"),
    "papers:translate": ("TA", "draft"),
    "papers:quick": ("TO",),
    "papers:retest": ("T", "by_hand"),
    "papers:upload_panel": ("T", "upload"),
    "papers:reword": ("TA", "draft"),
    "papers:suggest_answer": ("T", "private"),
    "papers:printing": ("TA", "draft"),
    "papers:sharing": ("TA", "draft"),
    "papers:history": ("TA", "draft"),
    "papers:copy": ("T", "approved"),
    "papers:draft": ("TA", "draft"),
    "papers:file": ("TA", "approved", "file"),
    "papers:export": ("TA", "approved"),
    "papers:everything": ("TA", "approved"),
    "papers:groups": ("TOA",),
    "papers:new_group": ("TOA",),
    "papers:group": ("TA", "students"),
    "papers:export_group": ("TA", "students"),
    "papers:delete_group": ("TA", "students"),
    "papers:start_results": ("TA", "approved"),
    "papers:answer_sheet": ("TA", "approved"),
    "papers:results": ("TA", "sitting"),
    "papers:add_work": ("TA", "sitting"),
    "papers:take_back_work": ("TA", "sitting", "work"),
    "papers:delete_results": ("TA", "sitting"),
    "papers:doubts": ("TA", "sitting"),
    "papers:sheet_picture": ("TA", "sitting", "script"),
    "papers:type_marks": ("TA", "sitting"),
    "papers:type_mark": ("TA", "sitting"),
    "papers:result_questions": ("TA", "sitting"),
    "papers:result_question": ("TA", "sitting", "asked"),
    "papers:student": ("TA", "sitting"),
    "papers:progress": ("TA", "sitting"),
    "papers:results_file": ("TA", "sitting", "results.xlsx"),
    "papers:worksheet": ("T", "sitting"),
}
TYPED, TITLE = "Why do zebras quarrel over the quotient of nine?", "Zenith Test"
PROBES = ("", "?q=zebras", "?q=zebras&status=all", "?status=FLAGGED&queue=rejected")
CLIENT = Client()


def logged_in(name, **roles):
    person, client = account(name, **roles), Client()
    client.force_login(person)
    person.session = client.session.session_key
    return person


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker, tmp_path_factory):
    with django_db_blocker.unblock(), transaction.atomic():
        people = {"T": logged_in("t", is_teacher=True), "O": logged_in("o", is_teacher=True)}
        people |= {"R": logged_in("r", is_reviewer=True), "A": logged_in("a", is_superuser=True), "-": None}
        ids = tomorrows_papers(people["T"]) | a_private_upload(people["T"]) | an_audit(people["R"], tmp_path_factory)
        ids |= early_results(papers.papers_visible_to(None).get(pk=ids["approved"]))
        folder = tmp_path_factory.mktemp("backups")
        (folder / "parcha-backup-20260101-000000.zip").write_bytes(b"PK")
        School.objects.update(backup_folder=str(folder))
        ids |= {"backup": "parcha-backup-20260101-000000.zip", "teacher": people["T"].pk}
        yield SimpleNamespace(people=people, ids=ids)
        transaction.set_rollback(True)


def tomorrows_papers(teacher):
    store(*drafts(), exam="CBSE", subject="Mathematics", grade=10)
    data, tomorrow = blueprint(exam_type=TITLE), timezone.localdate() + timedelta(days=1)
    job = papers.start_building(teacher, data, exam_date=tomorrow, bank_only=True)
    run_jobs()
    draft = papers.papers_visible_to(teacher).get()
    typed = Content(TYPED, format=Format.SHORT, marks=3, answer_text="They do not.")
    papers.put_own(draft, teacher, papers.Spot(6, 0), typed, {}, seen=draft.revision.sha256, is_edit=False)
    approved = papers.build_paper(data, owner=teacher, exam_date=tomorrow, bank_only=True)
    used = draft.revision.content.places[0].sides[0].id
    return {
        "job": job.pk,
        "with_gaps": papers.quick_paper(papers.QuickTest("CBSE", "Physics", 5, 12), owner=teacher).pk,
        "draft": draft.pk,
        "typed": draft.own_questions.get().pk,
        "used": used,
        "by_hand": papers.paper_of_questions(teacher, [int(used)]).pk,
        "approved": approved.pk,
        "file": papers.approve(approved, teacher).files.first().pk,
        "pattern": papers.save_blueprint(teacher, TITLE, data).pk,
    }


def early_results(paper):
    group = group_of(paper.owner)
    sitting = papers.start_sitting(paper, group, paper.owner)
    upload = add(sitting, "roll,1\n1,A", audits.CHART.data).upload
    ids = {"students": group.pk, "sitting": sitting.pk, "work": upload.pk, "script": sitting.scripts.first().pk}
    return ids | {"asked": paper.revision.content.places[0].main.id}


def a_private_upload(teacher):
    upload = bank.Upload(InputFile(f"{TITLE}.pdf", maths_paper().bytes()))
    batch = bank.import_now(upload, bank.make_scope("CBSE", "Mathematics", 10), bank.Progress(), teacher)
    question = batch.questions.first()
    group = bank.accept(teacher, question.pk, seen=None).group
    return {"upload": batch.pk, "source": batch.sources.get().pk, "private": question.pk, "group": group}


def an_audit(reviewer, tmp_path_factory):
    audit = audits.new_audit()
    audits.lock_exhibits(audit, reviewer, reviewer)
    item = audits.item(audit, "A-1")
    defect = review.open_defect(reviewer, item, "EXPLANATION", "It is too short.")
    review.write_release(audit.batch, tmp_path_factory.mktemp("release"))
    ids = {"audit": audit.batch_id, "item": item.pk, "exhibit": item.exhibits.get().pk, "defect": defect.pk}
    return ids | {"release": audit.releases.get().pk, "chart": audits.CHART.sha256}


def route_names(resolver=None, prefix=""):
    for pattern in (resolver or get_resolver()).url_patterns:
        if hasattr(pattern, "url_patterns"):
            yield from route_names(pattern, prefix + f"{pattern.namespace}:" * bool(pattern.namespace))
        else:
            yield f"{prefix}{pattern.name}"


def address(world, name):
    return reverse(name, args=[world.ids.get(argument, argument) for argument in ROUTES[name][1:]])


def admin_addresses():
    yield from ("/admin/", "/admin/questionbank/", "/admin/autocomplete/?term=z", "/admin/r/1/1/")
    yield from map(reverse, ["admin:accounts_from_sheet", "admin:questionbank_syllabus_import"])
    for model in django_admin.site._registry:
        start = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        pk = model.objects.values_list("pk", flat=True).first() or 1
        yield from (start + end for end in ("", "add/", f"{pk}/change/", f"{pk}/history/", f"{pk}/delete/"))


def ask(person, method, url, htmx=False, data=None):
    """Whatever it changes is taken back."""
    with transaction.atomic():
        CLIENT.cookies.load({"parcha_session": person.session if person else ""})
        response = getattr(CLIENT, method)(url, data, headers={"HX-Request": "true"} if htmx else {})
        CLIENT.cookies.clear()
        transaction.set_rollback(True)
    return response


def is_let_in(response):
    is_sent_to_log_in = re.match(r"(/admin)?/login/\?next=", response.get("Location", ""))
    return response.status_code not in (401, 403, 404) and not is_sent_to_log_in


def words_of(response):
    data = b"".join(response.streaming_content) if response.streaming else response.content
    if zipfile.is_zipfile(io.BytesIO(data)):
        archive = zipfile.ZipFile(io.BytesIO(data))
        data = b"".join(map(archive.read, archive.namelist()))
    return f"{response.headers} {data.decode(errors='replace')}"


def test_every_route_has_a_row():
    assert {name for name in route_names() if not name.startswith("admin:")} == ROUTES.keys()


@pytest.mark.parametrize("name", ROUTES)
def test_a_route_lets_in_only_those_it_is_for(world, db, name):
    url, allowed = address(world, name), set(ROUTES[name][0])
    for method, htmx in (("get", False), ("get", True), ("post", False)):
        replies = {role: ask(person, method, url, htmx) for role, person in world.people.items()}
        if all(reply.status_code != 405 for reply in replies.values()):
            assert {role for role, reply in replies.items() if is_let_in(reply)} == allowed, method
        else:
            assert method == "get" or name == "health"
        assert all(reply.get("Content-Type", "").split(";")[0] != "image/svg+xml" for reply in replies.values())


def test_django_admin_is_for_admins(world, db):
    for url in admin_addresses():
        assert not any(is_let_in(ask(world.people[role], "get", url)) for role in "-TOR"), url
        assert ask(world.people["A"], "get", url).status_code < 500
    assert is_let_in(ask(world.people["A"], "get", "/admin/"))


@pytest.mark.parametrize("role", "TORA")
def test_no_link_leads_to_a_page_that_turns_its_reader_away(world, db, role):
    """One address of each shape is followed, from the home page on."""
    waiting, shapes = [("/", "")], set()
    while waiting:
        url, found_on = waiting.pop()
        if (shape := re.sub(r"[0-9a-f-]{36,}|\d+|\?.*", "", url)) in shapes or shape.endswith(".pdf"):
            continue
        shapes.add(shape)
        reply = ask(world.people[role], "get", url)
        assert reply.status_code < 400, f"{url}, on {found_on}"
        links = [reply["Location"]] if reply.status_code == 302 else []
        if reply.status_code == 200 and "html" in reply["Content-Type"] and reply.content.strip():
            links = html.fromstring(reply.text).xpath("//a/@href | //*[@hx-trigger='load']/@hx-get")
        waiting += [(urljoin(url, link).partition("#")[0], url) for link in links]
    assert {"/bank//", "/password/"} < shapes


@pytest.mark.parametrize("role", "TOR")
def test_tomorrows_paper_cannot_be_learnt_from_any_page(world, db, role):
    secrets = ("quarrel", TITLE, str(world.ids["draft"]), str(world.ids["approved"]))
    urls = [address(world, name) + probe for name in ROUTES for probe in (PROBES if len(ROUTES[name]) == 1 else [""])]
    found = set()
    for url in [*urls, reverse("bank:question", args=[world.ids["used"]])]:
        words = words_of(ask(world.people[role], "get", url)).replace(url, "")
        found |= {(secret, url) for secret in secrets if secret in words}
    exported = words_of(ask(world.people[role], "post", "/bank/export/?status=all", data={"format": "json"}))
    assert "question_text" in exported and ("quarrel" in exported) == (role == "T")
    assert {secret for secret, _ in found} == (set(secrets) if role == "T" else set()), found


def test_a_solver_reaches_only_their_round_and_finds_no_key(world, db):
    solver = logged_in("solver", is_teacher=True, is_reviewer=True, is_superuser=True)
    review.start_round(review.audits_visible_to(solver).get(), solver)
    own = [reverse("review:round_question", args=[number]) for number in (1, 2, 3, 4)]
    sketch = reverse("review:round_picture", args=[1, audits.SKETCH.sha256])
    reached = set()
    for url in [*(address(world, name) for name in ROUTES), *admin_addresses(), *own, sketch, "/no-such-page"]:
        for method, htmx in (("get", False), ("get", True), ("post", False)):
            reply = ask(solver, method, url, htmx)
            words = words_of(reply)
            assert not any(key in words for key in ("SECRET", "is-key", "<b>June", "1/2", "too short")), url
            if reply.get("Location", reply.get("HX-Redirect")) != reverse("review:round") and reply.status_code != 404:
                reached.add(resolve(url).view_name)
    assert reached == {"logout", "review:round", "review:round_question", "review:round_picture"}
    assert ask(solver, "get", sketch).status_code == 404
