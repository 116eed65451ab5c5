"""Find the methods and datasets that modules declare, and find one again inside a job."""

import importlib
import importlib.util
import pkgutil
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Generic, Protocol, TypeVar


class HasId(Protocol):
    @property
    def id(self) -> str: ...


T = TypeVar("T", bound=HasId)


def load_module(source: str) -> ModuleType:
    """Import a module by its dotted name, or a plug-in by the path of its file."""
    if not source.endswith(".py"):
        return importlib.import_module(source)
    name = f"evengraph_plugin_{Path(source).stem}"
    spec = importlib.util.spec_from_file_location(name, source)
    if spec is None or spec.loader is None:
        raise ImportError(f"{source} is not a Python module")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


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
