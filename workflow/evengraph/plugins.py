"""Methods, datasets and measures from outside the package: from files, or from entry points."""

from collections.abc import Iterable, Mapping
from importlib import metadata
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter, ValidationError

from evengraph.config_types import Id
from evengraph.datasets.declaration import Dataset
from evengraph.digests import neighbours
from evengraph.discovery import Declared, blaming, declared_in, load_module
from evengraph.errors import InputError, unknown
from evengraph.locations import SCRIPTS
from evengraph.methods.declaration import ALL_TASKS, Method
from evengraph.metrics.declaration import Measure
from evengraph.settings import Settings

ENTRY_POINTS = "evengraph.plugins"
KINDS = (Method, Dataset, Measure)
T = TypeVar("T", Method[Any], Dataset[Any], Measure)


def with_plugins(
    builtin: Mapping[str, Declared[T]], kind: type[T], files: Iterable[str]
) -> dict[str, Declared[T]]:
    """Add what the installed plug-ins and these files declare."""
    found = dict(builtin)
    files = [_checked_path(file) for file in files]
    for source in [*_installed(), *files]:
        _load(source, files)
        for name, declared in declared_in(source, kind).items():
            # A plug-in may import a built-in or installed declaration, to build on it.
            if found.setdefault(name, declared).value is not declared.value:
                raise InputError(
                    f"The plug-in {source} declares {name!r}, which is taken by "
                    f"{found[name].source}. Choose another id or, to build on that file, "
                    "import it as a module."
                )
    return found


def _installed() -> list[str]:
    return sorted({point.module for point in metadata.entry_points(group=ENTRY_POINTS)})


def _checked_path(file: str) -> str:
    if not file.endswith(".py") or not Path(file).is_file():
        raise InputError(f"plugins: there is no Python file {file} (looked from {Path.cwd()}).")
    return file


def _refuse_hidden_neighbours(file: str, files: list[str]) -> None:
    """A job has its scripts, and maybe another plug-in, on its path. A name gives one module."""
    folders = {SCRIPTS, *(Path(other).resolve().parent for other in files)}
    names = sorted(neighbours(file))
    for folder in sorted(folders - {Path(file).resolve().parent}):
        for name in names:
            if (found := PathFinder.find_spec(name, [str(folder)])) and found.origin:
                raise InputError(
                    f"The plug-in {file} imports {name!r} from beside it, but {found.origin} has "
                    "the same name. Rename the one beside the plug-in."
                )


def _load(source: str, files: list[str]) -> None:
    try:
        with blaming():
            if source in files:
                _refuse_hidden_neighbours(source, files)
            module = load_module(source)
    except (ImportError, ValueError) as error:  # No line of it has run.
        raise InputError(f"The plug-in {source} can't be loaded: {error}") from None
    declared = {id(value): value for value in vars(module).values() if isinstance(value, KINDS)}
    if not declared:
        raise InputError(f"The plug-in {source} declares no Method, Dataset or Measure.")
    names = [(type(value), value.id) for value in declared.values()]
    for value in declared.values():
        twice = names.count((type(value), value.id)) > 1
        if mistake := "It is declared twice." if twice else _mistake(value):
            raise InputError(f"The plug-in {source}, {value.id!r}: {mistake}")


def _mistake(declared: Method[Any] | Dataset[Any] | Measure) -> str | None:
    """What a type checker, or the tests of a built-in declaration, would have caught."""
    try:
        TypeAdapter(Id).validate_python(declared.id)
    except ValidationError as error:
        return error.errors()[0]["msg"].removeprefix("Value error, ")
    for name, choices in _choices(declared).items():
        if (value := getattr(declared, name)) not in choices:
            return unknown(f"value of `{name}`", str(value), choices)
    if not isinstance(declared, Measure):
        if not (isinstance(declared.params, type) and issubclass(declared.params, Settings)):
            return "`params` must be a subclass of evengraph.settings.Settings."
        for name, field in declared.params.model_fields.items():
            if field.is_required():
                return f"The parameter {name!r} needs a default."
    if not isinstance(declared, Dataset):
        tasks = declared.tasks if isinstance(declared, Measure) else declared.supports.tasks
        if isinstance(tasks, str):
            return f"`tasks` must be a tuple, as in ({tasks!r},)."
        for task in tasks:
            if task not in ALL_TASKS:
                return unknown("task", task, ALL_TASKS)
    return None


def _choices(declared: object) -> dict[str, tuple[str, ...]]:
    hints = get_type_hints(type(declared))
    return {name: get_args(hint) for name, hint in hints.items() if get_origin(hint) is Literal}
