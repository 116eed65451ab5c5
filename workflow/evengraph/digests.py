"""Fingerprint source code with everything of its own that it imports, and name its libraries."""

import ast
import hashlib
import platform
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import metadata, util
from itertools import accumulate
from pathlib import Path

from evengraph.locations import PACKAGE

DISTRIBUTIONS = {"sklearn": "scikit-learn", "ot": "pot", "markdown_it": "markdown-it-py"}
"""Those that are imported under another name. Listing them saves a search of all packages."""


@dataclass(frozen=True)
class _Imports:
    files: frozenset[Path]
    libraries: frozenset[str]


@cache
def source_digest(*sources: str) -> str:
    """Digest modules (dotted names) or files (paths), following imports inside functions too.

    Only contents count, so moving or touching a checkout changes nothing.
    """
    contents = sorted(digest for digest, _ in _reached_from(sources).values())
    return hashlib.sha256("".join(contents).encode()).hexdigest()


@cache
def library_versions(*sources: str) -> tuple[str, ...]:
    """Python and each installed library that the same code imports, as in `numpy==2.3.1`."""
    names = {name for _, imports in _reached_from(sources).values() for name in imports.libraries}
    versions = {version for name in names for version in _versions(name)}
    return tuple(sorted({f"python=={platform.python_version()}", *versions}))


def digest_on_disk(*sources: str) -> str:
    """The digest of the files as they are now."""
    for remembered in (source_digest, library_versions, _read):
        remembered.cache_clear()
    return source_digest(*sources)


def neighbours(file: str) -> set[str]:
    """The top-level names under which a file imports those beside it, directly or not."""
    itself = Path(file).absolute()
    return {
        path.relative_to(itself.parent).parts[0].removesuffix(".py")
        for path in _reached_from((file,)).keys() - {itself}
        if itself.parent in path.parents and PACKAGE not in path.parents
    }


def _reached_from(sources: tuple[str, ...]) -> dict[Path, tuple[str, _Imports]]:
    reached = {}
    for start in filter(None, map(_source_file, sources)):
        pending = [start]
        while pending:
            if (path := pending.pop()) not in reached:
                # Inside the package a bare name is a library. Elsewhere it may be a neighbour.
                reached[path] = _read(path, None if PACKAGE in path.parents else start.parent)
                pending.extend(reached[path][1].files)
    return reached


def _source_file(source: str) -> Path | None:
    if source.endswith(".py"):
        return Path(source).absolute()
    if source.split(".")[0] == PACKAGE.name:
        return _module_file(source, PACKAGE.parent)
    installed = util.find_spec(source)
    return Path(installed.origin) if installed and installed.origin else None


@cache
def _read(path: Path, root: Path | None) -> tuple[str, _Imports]:
    code = path.read_bytes()
    return hashlib.sha256(code).hexdigest(), _imports(path, code, root)


@cache
def _imports(path: Path, code: bytes, root: Path | None) -> _Imports:
    above = next(folder for folder in path.parents if not (folder / "__init__.py").exists())
    package = None if above == path.parent else path.relative_to(above).parts[0]
    files, libraries = set(), set()
    for level, name in _imported_names(ast.parse(code, path)):
        top = name.split(".")[0]
        if top == PACKAGE.name:
            files.add(_module_file(name, PACKAGE.parent))
        elif level or top == package:
            files |= _files_run_by(name, path.parents[level - 1] if level else above)
        elif root and (beside := _files_run_by(name, root) - {path, None}):
            files |= beside
        elif top not in sys.stdlib_module_names:
            libraries.add(top)
    return _Imports(frozenset(filter(None, files)), frozenset(libraries))


def _files_run_by(name: str, root: Path) -> set[Path | None]:
    """The module, and the packages on the way to it."""
    return {_module_file(part, root) for part in accumulate(name.split("."), "{}.{}".format)}


def _imported_names(tree: ast.AST) -> Iterator[tuple[int, str]]:
    """Each name that may be a module, with the number of dots before it."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((0, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = node.module or "__init__"
            yield node.level, module
            prefix = f"{module}." if node.module else ""
            yield from ((node.level, prefix + alias.name) for alias in node.names)


def _module_file(name: str, root: Path) -> Path | None:
    stem = root.joinpath(*name.split("."))
    return next((p for p in (stem.with_suffix(".py"), stem / "__init__.py") if p.is_file()), None)


@cache
def _versions(library: str) -> list[str]:
    name = DISTRIBUTIONS.get(library, library)
    found = [name] if any(metadata.distributions(name=name)) else _providers().get(library, [])
    return [f"{name.lower()}=={metadata.version(name)}" for name in found]


_providers = cache(metadata.packages_distributions)
