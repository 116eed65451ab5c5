"""Every method, found from the files of its family's folder or from plug-ins."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from evengraph.discovery import Declared, declared_under
from evengraph.methods.declaration import Method
from evengraph.plugins import with_plugins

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


@cache
def builtin_methods() -> dict[str, Declared[Method[Any]]]:
    methods: dict[str, Declared[Method[Any]]] = {}
    for family in FAMILIES:
        methods |= declared_under(f"evengraph.methods.{family}", Method)
    return methods


def all_methods(plugins: Iterable[str] = ()) -> dict[str, Declared[Method[Any]]]:
    return with_plugins(builtin_methods(), Method, plugins)
