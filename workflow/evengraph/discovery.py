"""Find what modules and plug-ins declare, find it again inside a job, and say where one broke."""

import hashlib
import importlib
import pkgutil
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Generic, Protocol, TypeVar

from evengraph.errors import EvengraphError, InputError

_PLUGINS: set[str] = set()
"""The top-level module names of the plug-ins that this process has loaded."""


class PluginError(InputError):
    """A plug-in failed. The message starts with its file and line."""


class HasId(Protocol):
    @property
    def id(self) -> str: ...


T = TypeVar("T", bound=HasId)


def is_plugin(source: str) -> bool:
    return source.endswith(".py") or not source.startswith("evengraph.")


def load_module(source: str) -> ModuleType:
    """Import a module by its dotted name, or a plug-in by the path of its file."""
    if source.endswith(".py"):
        return _run_file(source, Path(source).absolute(), Path(source).read_bytes())
    if is_plugin(source):
        _PLUGINS.add(source.split(".")[0])
    return importlib.import_module(source)


@cache
def _run_file(source: str, path: Path, code: bytes) -> ModuleType:
    """Python's own loader may take an edit within the same second for its cached bytecode."""
    name = f"evengraph_plugin_{hashlib.sha256(source.encode()).hexdigest()[:8]}"
    _PLUGINS.add(name)
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    # So that it can import its neighbours, as a script can. Coming last, they hide nothing.
    sys.path.append(str(path.parent))
    exec(compile(code, source, "exec"), vars(module))
    return module


@contextmanager
def blaming(function: object = None) -> Iterator[None]:
    """Give an error that passed through a plug-in that plug-in's file and line.

    Any other error goes to `function`, if that is a plug-in's: what it returned was unusable.
    """
    try:
        yield
    except PluginError:
        raise
    except (Exception, SystemExit) as error:
        if not (place := _place_of(error) or _definition(function)):
            raise
        cause = error.msg if isinstance(error, SyntaxError) else str(error)
        kind = "" if isinstance(error, EvengraphError) else f"{type(error).__name__}: "
        raise PluginError(f"The plug-in {place}: {kind}{cause}") from error


def _place_of(error: BaseException) -> str | None:
    if isinstance(error, SyntaxError) and str(error.filename).endswith(".py"):
        return f"{error.filename}, line {error.lineno}"
    places = [
        f"{frame.f_code.co_filename}, line {line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if _in_plugin(frame.f_globals.get("__name__"))
    ]
    return places[-1] if places else None


def _definition(function: object) -> str | None:
    code = getattr(function, "__code__", None)
    if code and _in_plugin(function.__module__):
        return f"{code.co_filename}, line {code.co_firstlineno}"
    return None


def _in_plugin(module: str | None) -> bool:
    return str(module).split(".")[0] in _PLUGINS


@dataclass(frozen=True)
class Declared(Generic[T]):
    value: T
    source: str
    """The module or plug-in file to load for it."""


def declared_in(source: str, kind: type[T]) -> dict[str, Declared[T]]:
    """Collect, by id, the module's top-level values of that kind."""
    values = vars(load_module(source)).values()
    return {value.id: Declared(value, source) for value in values if isinstance(value, kind)}


def declared_under(package: str, kind: type[T]) -> dict[str, Declared[T]]:
    folders = importlib.import_module(package).__path__
    found: dict[str, Declared[T]] = {}
    for module in pkgutil.walk_packages(folders, prefix=f"{package}."):
        found |= declared_in(module.name, kind)
    return found
