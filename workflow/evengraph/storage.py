"""Save and load what stages hand to each other: dataclasses of arrays, in .npz, without pickle."""

import dataclasses
import hashlib
import importlib
import json
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from evengraph.errors import InputError

T = TypeVar("T")
SCRATCH = ".scratch-"

FORMAT_VERSION = 1
"""Of cached files and Parquet tables. Raise it when an older release would misread them."""
FORMAT_KEY = "evengraph_format"


def check_format(path: str | Path, version: int) -> None:
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {version}, and this evengraph reads up to "
            f"{FORMAT_VERSION}. Upgrade evengraph to open it."
        )


@contextmanager
def atomic(path: str | Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` only if the block succeeds."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    # Not the process id, which two nodes of a cluster can share.
    scratch = path.with_name(f"{SCRATCH}{os.urandom(4).hex()}-{path.name}")
    try:
        yield scratch
        # Else a machine that goes down could leave the new name on an empty file.
        with scratch.open("rb") as file:
            os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(text: str, path: str | Path) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def save(path: str | Path, value: object) -> None:
    arrays: dict[str, Any] = {}
    layout = json.dumps(_encode(value, "", arrays)).encode()
    arrays[FORMAT_KEY] = np.array(FORMAT_VERSION)
    with atomic(path) as scratch, scratch.open("wb") as file:
        np.savez(file, layout=np.frombuffer(layout, dtype=np.uint8), **arrays)


def load(path: str | Path, kind: type[T]) -> T:
    with np.load(path, allow_pickle=False) as arrays:
        check_format(path, int(arrays.get(FORMAT_KEY, FORMAT_VERSION)))
        value = _decode(json.loads(arrays["layout"].tobytes()), arrays)
    if not isinstance(value, kind):
        raise TypeError(f"{path} holds a {type(value).__name__}, not a {kind.__name__}")
    return value


def fingerprint(value: object) -> str:
    """The SHA-256 of what `save` would store."""
    arrays: dict[str, Any] = {}
    digest = hashlib.sha256(json.dumps(_encode(value, "", arrays)).encode())
    for array in arrays.values():
        digest.update(f"{array.dtype.str}{array.shape}".encode())
        digest.update(array.tobytes())
    return digest.hexdigest()


def _encode(value: Any, name: str, arrays: dict[str, Any]) -> Any:
    """Return the JSON form of `value`, moving its arrays into `arrays` under readable names."""

    def child(item: Any, key: object) -> Any:
        return _encode(item, f"{name}.{key}".lstrip("."), arrays)

    if isinstance(value, np.ndarray):
        arrays[name] = value
        return {"array": name}
    if isinstance(value, sparse.sparray):
        matrix = sparse.csr_array(value)
        parts = [child(getattr(matrix, part), part) for part in ("data", "indices", "indptr")]
        return {"sparse": parts, "shape": [int(size) for size in matrix.shape]}
    if dataclasses.is_dataclass(value):
        fields = {f.name: child(getattr(value, f.name), f.name) for f in dataclasses.fields(value)}
        return {"class": [type(value).__module__, type(value).__name__], "fields": fields}
    if isinstance(value, Mapping):
        # Keys can be users' text, so positions name the arrays.
        return {"mapping": {key: child(item, i) for i, (key, item) in enumerate(value.items())}}
    if isinstance(value, tuple | list):
        return [child(item, i) for i, item in enumerate(value)]
    return value.item() if isinstance(value, np.generic) else value


def _decode(node: Any, arrays: Mapping[str, Any]) -> Any:
    match node:
        case {"array": name}:
            return arrays[name]
        case {"sparse": parts, "shape": shape}:
            return sparse.csr_array(_decode(parts, arrays), shape=tuple(shape))
        case {"class": [module, name], "fields": fields}:
            return _stored_class(module, name)(**_decode({"mapping": fields}, arrays))
        case {"mapping": items}:
            return {key: _decode(item, arrays) for key, item in items.items()}
        case list():
            return tuple(_decode(item, arrays) for item in node)
    return node


def _stored_class(module: str, name: str) -> Any:
    """Resolve only our dataclasses, and loaded plug-ins' subclasses, so a file runs no code."""
    ours = module.startswith("evengraph.")
    found = getattr(
        importlib.import_module(module) if ours else sys.modules.get(module), name, None
    )
    if isinstance(found, type) and dataclasses.is_dataclass(found):
        bases = (base.__module__ for base in found.__mro__)
        if any(base.startswith(("evengraph.", "evengraph_plugin_")) for base in bases):
            return found
    raise TypeError(f"{module}.{name} is not a type that evengraph stores")
