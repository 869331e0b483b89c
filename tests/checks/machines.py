"""Two web machines and two worker machines that share PostgreSQL and S3 storage, and no disk.

    DATABASE_URL=postgres://… python -m tests.checks.machines

It makes a database of its own on that server, and starts SeaweedFS (`weed`, from conda-forge) on loopback.
Each machine is a process with its own data folder.
"""

import io
import json
import os
import re
import secrets
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import boto3
import botocore
import docx
import pymupdf

from tests.installation import Installation, free_port, new_database, wait_until
from tests.papers_in_pdf import maths_paper
from tests.person import Person

SCANNED_PAGES = 30


@contextmanager
def running(process):
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


@contextmanager
def s3_server(folder):
    key, secret, port = "parcha", secrets.token_hex(), free_port()
    identity = {"name": key, "credentials": [{"accessKey": key, "secretKey": secret}], "actions": ["Admin"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}), "utf-8")
    ports = [f"-{part}.port{kind}={free_port()}" for part in ("master", "volume", "filer") for kind in ("", ".grpc")]
    command = ["weed", "server", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", f"-dir={folder}", "-master.telemetry=false"]
    command += ["-master.volumeSizeLimitMB=64", "-s3", f"-s3.config={folder / 's3.json'}", *ports]
    command += [f"-s3.port={port}", f"-s3.port.grpc={free_port()}", "-s3.port.iceberg=0"]
    with (folder / "weed.log").open("wb") as log, running(subprocess.Popen(command, stdout=log, stderr=log)) as weed:
        url = f"http://127.0.0.1:{port}"
        client = boto3.client("s3", endpoint_url=url, aws_access_key_id=key, aws_secret_access_key=secret)

        def has_bucket():
            assert weed.poll() is None, (folder / "weed.log").read_text("utf-8")[-3000:]
            with suppress(botocore.exceptions.BotoCoreError, botocore.exceptions.ClientError):
                return client.create_bucket(Bucket="parcha")

        wait_until(has_bucket, what="SeaweedFS")
        names = {"BUCKET": "parcha", "ENDPOINT": url, "ACCESS_KEY": key, "SECRET_KEY": secret, "REGION": "us-east-1"}
        yield {f"PARCHA_S3_{name}": value for name, value in names.items()}


def long_scan():
    picture, scan = maths_paper().document[0].get_pixmap(dpi=150).tobytes(), pymupdf.open()
    for _ in range(SCANNED_PAGES):
        page = scan.new_page()
        page.insert_image(page.rect, stream=picture)
    return scan.tobytes()


def upload(person, name, data, subject="Mathematics"):
    form = person.get("/uploads/new/")
    [cbse] = re.findall(r'value="(\d+)"[^>]*>CBSE<', form.text)
    return person.submit(form, files={"file": (name, data)}, exam=cbse, grade=10, subject=subject)


def the_job(first, second):
    here, there = Person(first.url, "head"), Person(second.url, "head")
    there.outcome(upload(here, "paper.pdf", maths_paper().bytes()))
    [graph] = [figure["sha256"] for question in first.questions() for figure in question["figures"]]
    for path in ("/bank/sources/1/1.png", f"/bank/figures/{graph}"):
        assert there.get(path).content.startswith(b"\x89PNG")
    print("A PDF uploaded to one machine was read by another, and shown by a third.")

    scan = upload(here, "scan.pdf", long_scan(), "Beekeeping")
    wait_until(lambda: "Reading page" in here.get(here.path_of(scan)).text, what="the scan to start")
    paper = there.outcome(there.press(there.get("/papers/pattern/?preset=term"), "build"))
    approved = here.press(here.get(here.path_of(paper)), "approve")
    assert "/work/" in here.get(here.path_of(scan)).url, "the scan ended too soon to show anything"
    word_file = there.get(re.findall(r"/papers/[^/]+/files/\d+/", approved.text)[0]).content
    assert len(docx.Document(io.BytesIO(word_file)).paragraphs) > 10
    print("A paper was built, approved and downloaded while a long scan was being read.")
    here.request("POST", f"{here.path_of(scan)}cancel/")


def the_backup(web):
    admin = Person(web.url, "head")
    status = admin.outcome(admin.request("POST", "/status/backups/"))
    [link] = re.findall(r'href="(/status/backups/[^"]+)"', status.text)
    assert not (web.home / "backups").exists()
    return admin.get(link).content


def main():
    if not (server := os.environ.get("DATABASE_URL")):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name, ExitStack() as stack:
        folder = Path(name)
        shared = stack.enter_context(s3_server(folder))
        shared |= {"DATABASE_URL": new_database(server), "PARCHA_SECRET_KEY": secrets.token_urlsafe(50)}
        machines = [Installation(folder / name, **shared) for name in ("web 1", "web 2", "worker 1", "worker 2")]
        for worker in machines[2:]:  # all at once, on an empty database
            stack.enter_context(running(worker.start("worker")))
        for web in machines[:2]:
            stack.enter_context(web.serving("--no-workers"))
        machines[0].add_users(head="teacher reviewer admin")
        the_job(*machines[:2])
        machines[1].run("verify")
        assert not any((machine.home / "files").exists() or "Traceback" in machine.log() for machine in machines)
        (folder / "backup.zip").write_bytes(the_backup(machines[0]))
        laptop = Installation(folder / "laptop", DATABASE_URL="")
        laptop.run("restore", folder / "backup.zip")
        assert laptop.run("verify") and laptop.questions() == machines[0].questions()
        print("No machine kept a file of its own, and a worker's backup, downloaded, opened whole on SQLite.")


if __name__ == "__main__":
    main()
