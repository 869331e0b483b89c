"""The real S3 client, against a local store that refuses boto3's own checksums, as several real ones do."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.installation import Installation

STORE_DAMAGE_AND_MEND = """
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from questionbank import api
sha256 = api.store_file(b"a paper").pk
default_storage.save(api.asset_path(sha256), ContentFile(b"a pa"))
print(api.is_whole(sha256))
api.mend_file(b"a paper")
print(api.file_bytes(sha256).decode())
"""


class Store(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # for "Expect: 100-continue"

    def do_PUT(self):
        data = self.rfile.read(int(self.headers["Content-Length"]))
        if any("checksum" in name.lower() for name in self.headers):
            return self.answer(400, b"<Error><Code>InvalidArgument</Code></Error>")
        self.server.files[self.path] = data
        return self.answer(200, b"")

    def do_GET(self):
        self.answer(200 if self.path in self.server.files else 404, self.server.files.get(self.path, b""))

    do_HEAD = do_GET

    def answer(self, code, body):
        self.send_response(code)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


def test_files_are_stored_and_mended_without_checksums(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Store) as store:
        store.files = {}
        threading.Thread(target=store.serve_forever, args=[0.02], daemon=True).start()
        s3 = {"BUCKET": "papers", "ACCESS_KEY": "a", "SECRET_KEY": "b", "REGION": "here"}
        s3["ENDPOINT"] = f"http://127.0.0.1:{store.server_port}"
        environment = {f"PARCHA_S3_{name}": value for name, value in s3.items()}
        parcha = Installation(tmp_path, NO_PROXY="127.0.0.1", AWS_EC2_METADATA_DISABLED="true", **environment)
        said = parcha.python(STORE_DAMAGE_AND_MEND)
        store.shutdown()
    assert said.splitlines() == ["False", "a paper"] and list(store.files.values()) == [b"a paper"]
