"""Fingerprint source code with everything of its own that it imports, and name its libraries."""

import ast
import hashlib
import platform
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import metadata, util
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
    contents = sorted(_read(path)[0] for path in _reached_from(sources))
    return hashlib.sha256("".join(contents).encode()).hexdigest()


@cache
def library_versions(*sources: str) -> tuple[str, ...]:
    """Python and each installed library that the same code imports, as in `numpy==2.3.1`."""
    names = {name for path in _reached_from(sources) for name in _read(path)[1].libraries}
    versions = {version for name in names for version in _versions(name)}
    return tuple(sorted({f"python=={platform.python_version()}", *versions}))


def digest_on_disk(*sources: str) -> str:
    """The digest of the files as they are now."""
    for remembered in (source_digest, library_versions, _read):
        remembered.cache_clear()
    return source_digest(*sources)


def _reached_from(sources: tuple[str, ...]) -> set[Path]:
    pending, reached = [_source_file(source) for source in sources], set()
    while pending:
        path = pending.pop()
        if path is not None and path not in reached:
            reached.add(path)
            pending.extend(_read(path)[1].files)
    return reached


def _source_file(source: str) -> Path | None:
    if source.endswith(".py"):
        return Path(source).absolute()
    if source.split(".")[0] == PACKAGE.name:
        return _module_file(source, PACKAGE.parent)
    installed = util.find_spec(source)
    return Path(installed.origin) if installed and installed.origin else None


@cache
def _read(path: Path) -> tuple[str, _Imports]:
    code = path.read_bytes()
    return hashlib.sha256(code).hexdigest(), _imports(path, code)


@cache
def _imports(path: Path, code: bytes) -> _Imports:
    # Inside the package a bare name is a library. Elsewhere it may be a neighbour, or the package
    # that the file belongs to.
    above = next(folder for folder in path.parents if not (folder / "__init__.py").exists())
    package = None if above == path.parent else path.relative_to(above).parts[0]
    files, libraries = set(), set()
    for level, name in _imported_names(ast.parse(code)):
        top = name.split(".")[0]
        if level or top == PACKAGE.name:
            files.add(_module_file(name, path.parents[level - 1] if level else PACKAGE.parent))
        elif top == package:
            files.add(_module_file(name, above))
        elif PACKAGE not in path.parents and _module_file(top, path.parent) not in (None, path):
            files.add(_module_file(name, path.parent))
        elif top not in sys.stdlib_module_names:
            libraries.add(top)
    return _Imports(frozenset(filter(None, files)), frozenset(libraries))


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
