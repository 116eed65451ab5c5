"""Fingerprint source code together with everything of ours that it imports."""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from evengraph.locations import PACKAGE


@cache
def source_digest(*sources: str) -> str:
    """Digest modules (dotted names) or files (paths), following imports inside functions too.

    Only contents count, so moving or touching a checkout changes nothing.
    """
    pending = [Path(s) if s.endswith(".py") else _module_file(s, PACKAGE.parent) for s in sources]
    contents: dict[Path, str] = {}
    while pending:
        path = pending.pop()
        if path is not None and path not in contents:
            contents[path], imported = _read(path)
            pending.extend(imported)
    return hashlib.sha256("".join(sorted(contents.values())).encode()).hexdigest()


def digest_on_disk(*sources: str) -> str:
    """The same, but read again now."""
    source_digest.cache_clear()
    _read.cache_clear()
    return source_digest(*sources)


@cache
def _read(path: Path) -> tuple[str, list[Path | None]]:
    code = path.read_bytes()
    return hashlib.sha256(code).hexdigest(), _imported_files(path, code)


@cache
def _imported_files(path: Path, code: bytes) -> list[Path | None]:
    return [
        _module_file(name, PACKAGE.parent if name.split(".")[0] == PACKAGE.name else path.parent)
        for name in _imported_names(ast.parse(code))
        # Inside the package a bare name is a library; beside a script it may be a neighbour.
        if name.split(".")[0] == PACKAGE.name or PACKAGE not in path.parents
    ]


def _imported_names(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _module_file(name: str, root: Path) -> Path | None:
    stem = root.joinpath(*name.split("."))
    return next((p for p in (stem.with_suffix(".py"), stem / "__init__.py") if p.is_file()), None)
