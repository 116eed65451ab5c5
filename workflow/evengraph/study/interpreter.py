"""Snakemake puts Python's path into shell commands without quotes."""

import os
import shlex
import sys


def allow_spaces_in_its_path() -> None:
    """Have the shell find this Python by its bare name."""
    if shlex.quote(sys.executable) != sys.executable:
        folder, sys.executable = os.path.split(sys.executable)
        os.environ["PATH"] = os.pathsep.join([folder, os.environ["PATH"]])
