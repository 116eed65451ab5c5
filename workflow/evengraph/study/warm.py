"""Fork local jobs from one process that has imported the libraries.

Importing PyTorch and scikit-learn takes longer than most jobs' own work. Snakemake still starts a
process per job, which hands its script over and waits. Only libraries are kept warm, so a job runs
the code of ours that is on disk.
"""

import atexit
import fcntl
import gc
import importlib
import json
import os
import runpy
import select
import signal
import socket
import socketserver
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

ADDRESS = "EVENGRAPH_WARM_SOCKET"
THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
LIBRARIES = (
    "snakemake.script",
    "pydantic.main",
    "scipy.sparse.csgraph",
    "sklearn.cluster",
    "sklearn.ensemble",
    "pandas",
    "pyarrow.parquet",
    "matplotlib.figure",
    "networkx",
)
TORCH = "torch._dynamo"
"""Every optimiser imports it. It takes longer than all the others, and many studies need none."""


def start(*more_libraries: str) -> None:
    """Start the warm process for this run. Until it is ready, jobs import for themselves."""
    # Elsewhere, forking after these imports is not safe.
    if sys.platform != "linux":
        return
    folder = tempfile.TemporaryDirectory(prefix="evengraph-")
    os.environ[ADDRESS] = str(Path(folder.name, "socket"))
    environment = os.environ | dict.fromkeys(THREADS, "1")
    server = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, *more_libraries],
        stdin=subprocess.PIPE,
        env=environment,
    )
    atexit.register(folder.cleanup)
    atexit.register(server.communicate)


def hand_over(script: str) -> None:
    """Have a warm process run the script, and exit as it does. Return if there is none."""
    # Ctrl-C reaches every job, and none need print a traceback for it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    address = os.environ.pop(ADDRESS, "")
    with socket.socket(socket.AF_UNIX) as connection:
        if not address or connection.connect_ex(address):
            return
        request = {"script": script, "folder": str(Path.cwd()), "environment": dict(os.environ)}
        connection.sendall(json.dumps(request).encode() + b"\n")
        # A process that was killed gives no answer.
        sys.exit(int(connection.recv(8) or 1))


def load_libraries(*more: str) -> None:
    for library in (*LIBRARIES, *more):
        importlib.import_module(library)
    # Numba sets itself up on its first call.
    importlib.import_module("numba").njit(lambda: 0)()
    # Else each job's collector would touch, and so copy, all these objects.
    gc.freeze()


class _Job(socketserver.StreamRequestHandler):
    def handle(self) -> None:
        request = json.loads(self.rfile.readline())
        _end_with(self.connection.fileno())
        os.chdir(request["folder"])
        os.environ.clear()
        os.environ.update(request["environment"])
        status = _run(request["script"])
        sys.stdout.flush()
        sys.stderr.flush()
        self.wfile.write(b"%d" % status)


class _Server(socketserver.ForkingMixIn, socketserver.UnixStreamServer):
    # Snakemake decides how many jobs run at once.
    max_children = request_queue_size = 4096


def _run(script: str) -> int:
    try:
        runpy.run_path(script, run_name="__main__")
    except SystemExit as end:
        if isinstance(end.code, str):
            print(end.code, file=sys.stderr)
        return int(bool(end.code))
    except Exception:
        traceback.print_exc()
        return 1
    return 0


def _end_with(descriptor: int) -> None:
    """End when the other side closes. A signal does so even inside compiled code."""
    fcntl.fcntl(descriptor, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(descriptor, fcntl.F_SETFL, fcntl.fcntl(descriptor, fcntl.F_GETFL) | os.O_ASYNC)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _end_with(sys.stdin.fileno())
    # The signal is sent only for a close that is still to come.
    if select.select([sys.stdin], [], [], 0)[0]:
        return
    load_libraries(*sys.argv[1:])
    _Server(os.environ[ADDRESS], _Job).serve_forever()


if __name__ == "__main__":
    _serve()
