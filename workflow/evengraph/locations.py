"""Where the project's own files are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel puts the checkout's workflow, configs and resources beside the package.
_INSTALLED = PACKAGE.with_name("evengraph_workflow")
PROJECT = _INSTALLED if _INSTALLED.is_dir() else PACKAGE.parents[1]
RESOURCES = PROJECT / "resources"
ASSETS = PACKAGE / "report" / "assets"
SCRIPTS = PROJECT / "workflow" / "scripts"
EXPORTS = "exported"
"""The usual folder of the views for other programs, in the working directory."""


def printed_file(table: int) -> Path:
    """A table as the survey prints it."""
    return RESOURCES / "survey" / f"table{table}.csv"


def script_file(name: str) -> str:
    return str(SCRIPTS / f"{name}.py")
