"""Past a limit comes a clear refusal, from a process that is capped at 2 GB and 30 seconds of CPU."""

import errno
import os
import struct
import subprocess
import zlib

import pymupdf
import pytest
from django.core.exceptions import ImproperlyConfigured

from config import installation
from config.home_folder import secret_key
from questionbank.base.errors import UnusableInput
from tests.installation import Installation

resource = pytest.importorskip("resource", reason="caps need a POSIX system")


def many_pages(path):
    document = pymupdf.open()
    for _ in range(2001):
        document.new_page()
    document.save(path)


def a_vast_page(path):
    document = pymupdf.open()
    document.new_page(width=200_000, height=200_000).insert_text((72, 72), "1. How big is this page?")
    document.save(path)


def a_vast_picture(path):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 60_000, 60_000, 8, 2, 0, 0, 0))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(10**6))) + chunk(b"IEND", b""))


def a_vast_file(path):
    with path.open("wb") as file:
        file.truncate(5 * 2**30)


def deep_nesting(path):
    path.write_text("[" * 200_000, "utf-8")


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (2 * 2**30,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (30,) * 2)


@pytest.fixture(scope="module")
def parcha(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("limits"))


@pytest.mark.parametrize(
    ("write", "name", "cause"),
    [
        (many_pages, "long.pdf", "pages"),
        (a_vast_page, "wide.pdf", "large"),
        (a_vast_picture, "photo.png", "pixels"),
        (a_vast_file, "big.pdf", "200 MB"),
        (deep_nesting, "deep.json", "nested"),
    ],
)
def test_a_file_past_a_limit_is_refused_by_name(parcha, write, name, cause):
    write(parcha.folder / name)
    process = parcha.start(
        "import", name, "--exam", "PPSC", "--subject", "Mixed", stderr=subprocess.PIPE, preexec_fn=cap
    )
    message = process.communicate()[1]
    (parcha.folder / name).unlink()
    assert process.returncode == 2 and name in message and cause in message, message


@pytest.mark.parametrize("is_installed", [False, True])
def test_a_read_only_data_folder_is_named_with_what_to_do(tmp_path, monkeypatch, settings, is_installed):
    def refuse(*_, **__):  # root may write anywhere, so the refusal is put in the system's place
        raise PermissionError(errno.EACCES, "Permission denied")

    settings.PARCHA_HOME = tmp_path
    monkeypatch.setattr(os, "open", refuse)
    with pytest.raises((UnusableInput, ImproperlyConfigured), match=f"keeps its data in {tmp_path}.*set PARCHA_HOME"):
        installation._check_writable() if is_installed else secret_key(tmp_path)
