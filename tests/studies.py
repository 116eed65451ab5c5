"""Start the real workflow, and give it things that fail on request."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import pytest

from evengraph.locations import PROJECT

FAULTY = '''
import os
import time
import warnings
from pathlib import Path

from evengraph.methods.declaration import Method, Supports
from evengraph.methods.fitted import Fitted
from evengraph.randomness import stream
from evengraph.settings import Settings


class Params(Settings):
    switch: str = "fault"
    dim: int = 8


def fit(view, params, seed):
    """The file named by `switch` says what goes wrong."""
    warnings.warn("a library's warning")
    os.write(2, b"a compiled library's warning\\n")
    switch = Path(params.switch)
    fault = switch.read_text() if switch.exists() else ""
    if fault == "raise":
        raise ValueError("it broke")
    if fault == "die once":
        switch.unlink()
    if fault.startswith("die"):
        os.kill(os.getpid(), 9)
    if fault == "hang":
        sum(range(10**15))  # One call, which keeps the interpreter's lock.
    while fault == "wait" and switch.exists():
        Path("waiting").touch()
        time.sleep(0.1)
    noise = stream(seed, "faulty").standard_normal((view.graph.n_nodes, params.dim))
    return Fitted(view.graph.adjacency @ noise)


METHOD = Method(
    id="faulty", title="F", kind="plain", citation="", params=Params, fit=fit, supports=Supports()
)
'''
STUDY = {
    "datasets": ["karate"],
    "methods": ["first", "wide", "fairdrop+walks", "network"],
    "seeds": [0, 1],
    "tasks": ["link"],
    "permutations": 0,
    "plugins": ["faulty.py"],
    "variants": {
        "first": {"base": "faulty"},
        "wide": {"base": "faulty", "params": {"switch": "other-fault", "dim": 1024}},
        "walks": {"base": "node2vec", "params": {"dim": 8, "walk_length": 10}},
        "network": {"base": "gae", "params": {"epochs": 5}},
    },
}


def start(folder, config, *options, cores=2, environment=(), project=PROJECT, **popen):
    """Offline, and with no mirror unless the config has one. Output goes to terminal.txt."""
    (folder / "study.yaml").write_text(json.dumps({"download": False} | config))
    if "faulty.py" in config.get("plugins", ()):
        (folder / "faulty.py").write_text(FAULTY)
    variables = {key: value for key, value in os.environ.items() if key != "EVENGRAPH_DATA"}
    command = [sys.executable, "-m", "snakemake", "--cores", str(cores), "--directory", folder]
    # A new file, since an earlier run may still be writing to the old one.
    (folder / "terminal.txt").unlink(missing_ok=True)
    with (folder / "terminal.txt").open("w") as terminal:
        return subprocess.Popen(
            [*command, *options, "--configfile", folder / "study.yaml"],
            cwd=project,
            env=variables | dict(environment),
            stdout=terminal,
            stderr=terminal,
            start_new_session=True,
            **popen,
        )


def run(folder, config, *options, **more):
    """Return the process, with the terminal's text as `stdout` and Snakemake's own as `log`."""
    process = start(folder, config, *options, **more)
    with killed_afterwards(process):
        process.wait()
    logs = sorted(folder.glob(".snakemake/log/*"))
    process.stdout = (folder / "terminal.txt").read_text()
    process.log = logs[-1].read_text() if logs else ""
    return process


@contextmanager
def killed_afterwards(process):
    """Kill the run and all its jobs at once, as a power cut would."""
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def wait_until(condition, seconds=600):
    for _ in range(seconds * 50):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail(f"waited {seconds} s")


def numbers(folder, name="results"):
    return pd.read_parquet(folder / name / "metrics.parquet")


def assert_same_numbers(found, expected):
    pd.testing.assert_frame_equal(
        found.reset_index(drop=True), expected.reset_index(drop=True), check_exact=True
    )


class _Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        content = (self.server.folder / self.path.lstrip("/")).read_bytes()
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content if self.server.reply == "whole" else content[:1000])
        self.server.requests += 1
        if self.server.reply == "stall":
            with suppress(ConnectionError):
                self.rfile.read()

    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    """A mirror on loopback, whose `reply` is whole, cut or stall."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Mirror) as server:
        server.folder, server.reply, server.requests = folder, "whole", 0
        url = f"http://127.0.0.1:{server.server_port}"
        server.config = {"data_mirror": url, "download": True}
        # As the proxy too, it refuses the public address that a failed download goes on to.
        server.environment = {"http_proxy": url, "https_proxy": url, "no_proxy": "127.0.0.1"}
        server.environment |= {name.upper(): value for name, value in server.environment.items()}
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
