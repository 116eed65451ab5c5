"""Every task, found from the `declaration` module of its folder."""

from typing import Any

from evengraph.discovery import load_module
from evengraph.methods.declaration import ALL_TASKS
from evengraph.tasks.declaration import Task

TASKS: dict[str, Task[Any]] = {
    name: load_module(f"evengraph.tasks.{name}.declaration").TASK for name in ALL_TASKS
}
