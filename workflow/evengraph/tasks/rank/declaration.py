"""Ranking has no options, and takes any graph."""

from evengraph.settings import Settings
from evengraph.tasks.declaration import Task

TASK = Task(id="rank", options=Settings)
