"""Where the project's own files are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
PROJECT = PACKAGE.parents[1]
RESOURCES = PROJECT / "resources"
SCRIPTS = PROJECT / "workflow" / "scripts"
