"""The real client, against a local server that follows the service's routes."""

import json
import threading
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pymupdf
import pytest

from questionbank import api, extraction
from questionbank.base.errors import UnusableInput
from questionbank.extraction import CloudReader, InputFile, extract
from questionbank.models import Exam
from tests.papers_in_pdf import MCQS, WRITTEN
from tests.questionbank.extraction.support import (
    choices,
    codes,
    doubts,
    keys,
    numbers,
    options,
    pdf,
    photo,
    read,
    sheet_of,
    stems,
)

KEY = "llx-test"


def markdown(*wanted):
    return "\n\n".join(
        f"{n}. {MCQS[n - 1][0]}\n"
        + "\n".join(f"- ({x}) {text}" for x, text in zip("abcd", MCQS[n - 1][1], strict=True))
        for n in wanted
    )


def result(*pages):
    return json.dumps({"pages": [{"page": n, "md": md} for n, md in enumerate(pages, 1)]}, indent=3).encode()


class Service(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.headers["Authorization"] != f"Bearer {KEY}":
            return self.answer(401, b'{"detail": "Invalid token"}')
        if self.is_troubled():
            return None
        form = message_from_bytes(f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode() + body)
        self.server.uploads += [part.get_payload(decode=True) for part in form.walk() if part.get_filename()]
        self.server.languages = [
            part.get_payload()
            for part in form.walk()
            if part.get_param("name", "", "content-disposition") == "language"
        ]
        code = self.server.code if self.path == "/api/parsing/upload" else 404
        return self.answer(code, json.dumps({"id": str(len(self.server.uploads) - 1), "status": "PENDING"}).encode())

    def is_troubled(self):
        for ending, codes_to_come in self.server.troubles.items():
            if self.path.endswith(ending) and codes_to_come:
                self.answer(codes_to_come.pop(), b'{"detail": "Later"}')
                return True
        return False

    def do_GET(self):
        if self.path == "/api/v1/projects":
            return self.answer(200 if self.headers["Authorization"] == f"Bearer {KEY}" else 401, b"[]")
        if self.is_troubled():
            return None
        job, _, wanted = self.path.removeprefix("/api/parsing/job/").partition("/")
        status = json.dumps({"id": job, "status": self.server.status}).encode()
        return self.answer(200, self.server.results[int(job)] if wanted == "result/json" else status)

    def answer(self, code, body):
        self.send_response(code)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Service) as server:
        server.uploads, server.results, server.code, server.status = [], [], 200, "SUCCESS"
        server.troubles = {}
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def test_the_pages_own_text_wins_and_what_only_the_service_found_is_flagged(service):
    service.results = [result(markdown(1, 2, 3).replace("84", "48"))]
    reading = read(choices(2), cloud=CloudReader(KEY, service.url))
    assert stems(reading) == [stem for stem, _, _ in MCQS[:3]]
    assert doubts(reading) == {"3": {"READERS_DISAGREE"}}
    assert reading.raw_replies == {"questions": service.results[0]}
    assert KEY not in repr(reading)


def test_on_a_scan_its_words_are_taken_and_flagged_only_where_ocr_differs(service):
    service.results = [result(markdown(1, 2).replace("84", "$8^{4}$"))]
    reading = extract(photo(choices(2)), cloud=CloudReader(KEY, service.url))
    assert stems(reading)[0] == "The HCF of $8^{4}$ and 120 is"
    assert doubts(reading) == {"1": {"READERS_DISAGREE"}}
    assert reading.drafts[1].origin.regions[0].bbox[1] > 100


def test_its_words_replace_doubtful_ones_and_the_pages_figure_is_kept(service):
    sheet = sheet_of(f"1. {WRITTEN[2]}", " 7")
    sheet.graph()
    service.results = [result(f"1. {WRITTEN[2]} $\\frac{{7}}{{2}}$\n\n![graph](img_p0_1.png)")]
    (draft,) = read(sheet, cloud=CloudReader(KEY, service.url)).drafts
    assert draft.content.text == f"{WRITTEN[2]} $\\frac{{7}}{{2}}$\n![](figure:{draft.content.figures[0].sha256})"
    assert "FIGURE_MISSING" not in codes(draft)


def test_withheld_pages_never_leave_and_answers_go_as_their_own_job(service):
    sheet = choices(2)
    sheet.page.insert_image((400, 500, 500, 550), stream=photo(choices(1)).data)
    shared = sheet.document.xref_get_key(sheet.page.xref, "Resources")[1]
    sheet.new_page()
    choices(2, first=3, sheet=sheet)
    sheet.document.xref_set_key(sheet.page.xref, "Resources", shared)
    service.results = [result(markdown(3, 4)), result("1. B\n2. C\n3. A\n4. D")]
    key = pdf(sheet_of("1. B", "2. C", "3. A", "4. D"), "key.pdf")
    reading = read(sheet, key, cloud=CloudReader(KEY, service.url, withheld_pages=[1]))
    (page,) = sent = pymupdf.open(stream=service.uploads[0])
    assert page.get_text().startswith("3. ")
    assert not [xref for xref in range(1, sent.xref_length()) if sent.xref_is_image(xref)]
    assert (keys(reading), doubts(reading), codes(reading)) == ("BCAD", {}, {"PAGES_WITHHELD"})
    assert set(reading.raw_replies) == {"questions", "answers"}


@pytest.mark.parametrize(
    ("state", "how", "cause"),
    [
        ({}, {"api_key": "wrong"}, "did not accept the key"),
        ({}, {"api_key": ""}, "no key"),
        ({}, {"withheld_pages": [1]}, "every page was withheld"),
        ({"code": 402}, {}, "credits"),
        ({"status": "ERROR"}, {}, "could not read the file"),
        ({"status": "PENDING"}, {"timeout": 1}, "too long"),
        ({"results": [b'{"detail": "gone"}']}, {}, "no pages"),
        ({"results": [result("NO_CONTENT_HERE")]}, {}, "gave nothing for these pages"),
    ],
)
def test_a_failure_is_told_and_the_local_reader_takes_over(service, capsys, state, how, cause):
    vars(service).update(state)
    reading = read(choices(2), cloud=CloudReader(**{"api_key": KEY, "base_url": service.url} | how))
    (finding,) = reading.findings
    assert (finding.code, numbers(reading), capsys.readouterr().out) == ("CLOUD_FAILED", ["1", "2"], "")
    assert cause in finding.message


def test_a_rate_limit_a_passing_error_and_a_partial_result_lose_no_page_that_was_read(service):
    service.troubles = {"/upload": [429], "/job/0": [429, 429], "/result/json": [503, 429]}
    service.status, service.results = "PARTIAL_SUCCESS", [result(markdown(1, 2, 3))]
    sheet = choices(2)
    sheet.new_page()
    reading = read(choices(1, first=4, sheet=sheet), cloud=CloudReader(KEY, service.url))
    assert numbers(reading) == ["1", "2", "3", "4"] and not any(service.troubles.values())
    assert len(service.uploads) == 1 and pymupdf.open(stream=service.uploads[0]).page_count == 2
    assert [finding.message for finding in reading.findings if finding.code == "CLOUD_FAILED"] == [
        "LlamaParse gave nothing for these pages, which were read on this computer: 2."
    ]


def test_the_languages_sent_are_the_uploaders_and_those_of_the_text(service):
    sheet = choices(1)
    sheet.page.insert_htmlbox((50, 600, 500, 700), "भारत की राजधानी कहाँ है")
    service.results = [result(markdown(1))]
    read(sheet, cloud=CloudReader(KEY, service.url, language="ur"))
    assert service.languages == ["ur", "hi", "en"]


@pytest.mark.parametrize(("key", "outcome"), [(KEY, "LlamaParse accepts the key"), ("wrong", "did not accept the key")])
def test_save_and_test_tries_the_key_without_sending_a_file(client, admin, service, key, outcome):
    client.force_login(admin)
    form = {"llamaparse_key": key, "llamaparse_url": service.url, "_test": "1"}
    assert outcome in client.post(client.get("/admin/questionbank/connections/").url, form, follow=True).text
    assert not service.uploads


@pytest.mark.parametrize("consent", [False, True])
def test_an_upload_is_sent_only_with_consent_and_the_reply_is_kept(db, service, consent):
    settings = api.connections()
    settings.llamaparse_key, settings.llamaparse_url = KEY, service.url
    settings.save()
    service.results = [result(markdown(1, 2))]
    upload = api.Upload(pdf(choices(2)), options={"use_cloud": consent})
    batch = api.import_now(
        upload, api.make_scope(Exam.objects.get(name="PPSC"), "Mathematics", None, None), api.Progress()
    )
    reply = batch.sources.get().raw_reply_id
    assert len(service.uploads) == consent
    assert (reply and api.file_bytes(reply)) == (service.results[0] if consent else None)


def saved(data):
    return extract(InputFile("saved.json", data if isinstance(data, bytes) else json.dumps(data).encode()))


def test_a_page_that_it_blanked_is_named_with_the_missing_questions():
    reading = saved([json.loads(result(markdown(1, 2), "NO_CONTENT_HERE", markdown(5, 6)))])
    assert numbers(reading) == ["1", "2", "5", "6"]
    assert [(finding.code, finding.page) for finding in reading.findings] == [("PAGE_UNREADABLE", 2)]
    assert "3 to 4" in reading.drafts[1].findings[0].message
    assert options(reading.drafts[1]) == MCQS[1][1]


def test_the_second_version_is_read_without_its_headers_and_a_lost_figure_is_flagged():
    items = [
        {"type": "header", "md": "Bright Future Academy"},
        {"type": "list", "items": [{"type": "text", "md": "1. Name the shape."}]},
        {"type": "image", "url": "https://files.example/shape.png?token=secret", "md": "![](x)"},
        {"type": "text", "md": "2. Define a square."},
        {"type": "footer", "md": "Set by the maths department"},
    ]
    pages = [{"page_number": 1, "success": True, "items": items}, {"page_number": 2, "success": False}]
    reading = saved({"job": {}, "items": {"pages": pages}})
    assert stems(reading) == ["Name the shape.", "Define a square."]
    assert (doubts(reading), codes(reading)) == ({"1": {"FIGURE_MISSING"}}, {"PAGE_UNREADABLE"})
    assert "secret" not in repr(reading)


def test_markdown_and_html_become_markup():
    page = r"""# Bright Future Academy
**1\.** Find x<sup>2</sup> when $ a*b*c = \frac{1}{2} $ and x &lt; 0.
<table><tr><th>a</th><th>b</th></tr><tr><td>1</td><td>2</td></tr></table>

| Q. No. | Question | Marks |
|---|---|---|
| 2 | Which of these metals rusts?<br/>(a) iron<br/>(b) tin<br/>(c) zinc<br/>(d) lead | 1 |"""
    first, second, third = saved(result(page, "Bright Future Academy\n3. Define rust.")).drafts
    assert first.content.text.startswith("Find $x^{2}$ when $a*b*c = \\frac{1}{2}$ and x < 0.\n| a | b |")
    assert (options(second), second.content.marks, third.origin.page) == (["iron", "tin", "zinc", "lead"], 1, 2)
    assert second.findings == []


def test_a_saved_result_has_pages_to_check_its_questions_against():
    data = result(markdown(1, 2))
    assert extraction.read_region(data, saved(data).drafts[1].origin.regions[0]).content.text == MCQS[1][0]


@pytest.mark.parametrize("number", [0, 10**9])
def test_an_impossible_page_number_is_refused(number):
    with pytest.raises(UnusableInput, match=r"saved\.json"):
        saved({"pages": [{"page": number, "md": markdown(1)}]})
