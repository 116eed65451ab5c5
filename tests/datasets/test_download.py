"""Mirrors and downloads. Every address here is that of the test's own loopback server."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from evengraph.datasets import download
from evengraph.datasets.download import fetch
from evengraph.datasets.sources import Source, Unavailable, require, sources
from evengraph.errors import InputError
from evengraph.locations import RESOURCES

NAME = "tiny/edges.txt"
GOOD, WRONG = b"1 2\n" * 1000, b"2 3\n" * 1000
GOOD_SHA, WRONG_SHA = (hashlib.sha256(content).hexdigest() for content in (GOOD, WRONG))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        replies = self.server.replies
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        if reply == "missing":
            self.send_error(404)
        elif reply == "silent":
            self.rfile.read()  # Until the client hangs up.
        else:
            self.send_response(200)
            self.send_header("Content-Length", str(len(GOOD)))
            self.end_headers()
            self.wfile.write({"good": GOOD, "wrong": WRONG, "cut off": GOOD[:100]}[reply])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    """Gives the replies in `server.replies` in turn, and then repeats the last."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda _: None))
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.replies, server.requests = ["good"], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def source(server):
    return Source(NAME, GOOD_SHA, f"{server.url}/pinned")


@pytest.fixture
def target(tmp_path):
    return tmp_path / "results" / NAME


def write(path, content):
    path.parent.mkdir(parents=True)
    path.write_bytes(content)


@pytest.mark.parametrize("replies", [["good"], ["cut off", "good"]])
def test_a_download_arrives_whole_with_a_progress_bar(server, source, target, replies, capsys):
    server.replies = list(replies)
    fetch(source, target, None, download=True)
    assert target.read_bytes() == GOOD
    assert list(target.parent.iterdir()) == [target]
    assert len(server.requests) == len(replies)
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("reply", "kind", "message"),
    [
        ("cut off", Unavailable, f"broke off.*<folder>/{NAME}.*data_mirror"),
        ("silent", Unavailable, "Timeout"),
        ("missing", Unavailable, r"/pinned \(HTTP 404\)"),
        ("wrong", InputError, f"/pinned.*{WRONG_SHA}.*{GOOD_SHA}.*data_mirror"),
    ],
)
def test_a_failure_is_explained_and_spares_the_target(
    server, source, target, monkeypatch, reply, kind, message
):
    if reply == "silent":
        monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.05)
    server.replies = [reply]
    write(target, b"earlier")
    with pytest.raises(InputError, match=message) as failure:
        fetch(source, target, None, download=True)
    assert failure.type is kind
    assert target.read_bytes() == b"earlier"
    assert list(target.parent.iterdir()) == [target]


def test_an_unknown_checksum_is_recorded_for_the_whole_file(server, source, target):
    server.replies = ["cut off", "good"]
    fetch(Source(NAME, None, source.url), target, None, download=True)
    assert target.with_name("edges.txt.sha256").read_text() == f"{GOOD_SHA}\n"


@pytest.mark.parametrize("allowed", [True, False])
def test_a_local_mirror_comes_first(server, source, target, tmp_path, allowed):
    write(tmp_path / NAME, GOOD)
    fetch(source, target, str(tmp_path), download=allowed)
    assert (target.read_bytes(), server.requests) == (GOOD, [])


def test_a_wrong_file_in_the_mirror_is_an_error(server, source, target, tmp_path):
    write(tmp_path / NAME, WRONG)
    with pytest.raises(InputError, match=f"{tmp_path / NAME}.*{WRONG_SHA}.*{GOOD_SHA}") as failure:
        fetch(source, target, str(tmp_path), download=True)
    assert (failure.type, target.exists(), server.requests) == (InputError, False, [])


def test_a_web_mirror_comes_before_the_pinned_address(server, source, target):
    server.replies = ["missing"] * (download.RETRIES + 1) + ["good"]
    fetch(source, target, f"{server.url}/mirror/", download=True)
    assert target.read_bytes() == GOOD
    assert list(dict.fromkeys(server.requests)) == [f"/mirror/{NAME}", "/pinned"]


def test_nothing_is_requested_when_downloads_are_off(server, source, target, tmp_path):
    with pytest.raises(Unavailable, match="`download` is false"):
        fetch(source, target, server.url, download=False)
    with pytest.raises(Unavailable, match=f"Put it at {tmp_path / NAME}"):
        fetch(source, target, str(tmp_path), download=False)
    assert server.requests == []


def test_require_judges_without_the_network(server, source):
    private = Source(NAME, None, None)
    require(source, None, download=True)
    require(private, server.url, download=True)
    with pytest.raises(Unavailable, match="no public address"):
        require(private, None, download=True)
    assert server.requests == []


def test_the_pinned_checksums_and_sizes_are_those_of_the_real_files(mirror):
    rows = (line.split("\t") for line in (RESOURCES / "sources.tsv").read_text().splitlines())
    sizes = {name: size for name, size, *_ in rows}
    pinned = [source for source in sources().values() if source.sha256]
    assert pinned
    for source in pinned:
        require(source, str(mirror), download=False)
        assert (mirror / source.name).stat().st_size == int(sizes[source.name])
