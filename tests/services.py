"""Local stand-ins for an OpenAI-compatible server and for Tavily, for the real clients to talk to."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from questionbank.assistants import model


@dataclass
class Reply:
    body: object = None
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0


def completion(content, finish_reason="stop"):
    text = content if isinstance(content, str | None) else json.dumps(content)
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return Reply({"id": "chatcmpl-1", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice]})


def results(*texts):
    rows = [
        {"title": f"Page {n}", "url": f"https://example.org/{n}", "content": text, "score": 0.5}
        for n, text in enumerate(texts, 1)
    ]
    return Reply({"query": "", "results": rows, "response_time": 0.1})


@contextmanager
def service(*replies):
    """Gives the replies in turn, and the last one from then on. A reply may be a function of the request's JSON."""
    requests = []
    model._refused_extras.clear()  # an earlier stand-in may have had this port

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append(SimpleNamespace(path=self.path, headers=self.headers, json=sent))
            reply = replies[min(len(requests), len(replies)) - 1]
            reply = reply(sent) if callable(reply) else reply
            time.sleep(reply.delay)
            body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
            with suppress(OSError):  # the client has stopped waiting
                self.send_response(reply.status)
                for name, value in {"Content-Type": "application/json", **reply.headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}", requests=requests)
        finally:
            server.shutdown()
