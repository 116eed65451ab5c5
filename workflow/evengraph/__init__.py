"""Fairness in machine learning on graphs.

Every job imports this file, so the public names load on first use. They are typed in
`__init__.pyi`: an import here would enter every job's digest, and an edit to the page would
then retrain everything.
"""

from importlib import import_module

_MODULES = {
    "Audit": "audit.result",
    "EvengraphError": "errors",
    "Graph": "graph",
    "InputError": "errors",
    "audit_graph": "audit.run",
    "embed_graph": "fitting",
    "load_graph": "datasets.custom.objects",
    "repair_graph": "fitting",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'evengraph' has no attribute {name!r}")
    return getattr(import_module(f"evengraph.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
