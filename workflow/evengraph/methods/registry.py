"""Every method, found from the files of its family's folder or from plug-ins."""

import traceback
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from evengraph.discovery import Declared, declared_in, declared_under
from evengraph.errors import InputError
from evengraph.methods.declaration import Method

FAMILIES = (
    "repair",
    "walks",
    "factorisation",
    "priors",
    "adversarial",
    "gnn",
    "autoencoders",
    "spectral",
    "inform",
    "post",
    "controls",
)


def all_methods(plugins: Iterable[str] = ()) -> dict[str, Declared[Method[Any]]]:
    methods: dict[str, Declared[Method[Any]]] = {}
    for family in FAMILIES:
        methods |= declared_under(f"evengraph.methods.{family}", Method)
    for plugin in plugins:
        for name, declared in _plugin_methods(plugin).items():
            if name in methods and methods[name].value is not declared.value:
                raise InputError(f"The plug-in {plugin} declares {name!r}, which is taken.")
            methods.setdefault(name, declared)
    return methods


def _plugin_methods(plugin: str) -> dict[str, Declared[Method[Any]]]:
    if not plugin.endswith(".py") or not Path(plugin).is_file():
        raise InputError(f"plugins: there is no Python file {plugin} (looked from {Path.cwd()}).")
    try:
        methods = declared_in(plugin, Method)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {f.lineno}" for f in frames if Path(f.filename).name == Path(plugin).name]
        place = plugin + "".join(lines[-1:])
        raise InputError(f"The plug-in {place}: {type(error).__name__}: {error}") from None
    if not methods:
        raise InputError(f"The plug-in {plugin} declares no Method.")
    return methods
