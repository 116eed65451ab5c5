"""Name the line of a mistake in a config's YAML, which Snakemake does not."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import yaml

from evengraph.errors import InputError


def check_config_files(paths: Iterable[str | Path]) -> None:
    # JSON may be indented with tabs, which YAML forbids.
    for path in (path for path in paths if Path(path).suffix != ".json"):
        try:
            root = yaml.compose(Path(path).read_text(encoding="utf-8"), yaml.SafeLoader)
        except OSError as error:
            raise InputError(f"Can't read the config {path}: {error.strerror}.") from None
        except (UnicodeDecodeError, yaml.reader.ReaderError):
            raise InputError(f"{path} is not UTF-8 text. Save it as such.") from None
        except yaml.MarkedYAMLError as error:
            raise InputError(f"{path} is not valid YAML: {_explain(error)}.") from None
        if not isinstance(root, yaml.MappingNode):
            raise InputError(f"{path} must hold keys, such as `datasets: [g1]`.")
        for key in _repeated_keys(root, set()):
            raise InputError(
                f"{path}, line {key.start_mark.line + 1}: `{key.value}` is set twice. Keep one."
            )


def configs_among(arguments: Iterable[str]) -> Iterator[str]:
    """The files that Snakemake would take from this command line."""
    listing = False
    for argument in arguments:
        if argument.startswith("-"):
            option, _, argument = argument.partition("=")
            listing = option in ("--configfile", "--configfiles")
        if listing and argument:
            yield argument


def _explain(error: yaml.MarkedYAMLError) -> str:
    parts = (error.context, error.context_mark), (error.problem, error.problem_mark)
    return ", ".join(f"{text} (line {mark.line + 1})" for text, mark in parts if text and mark)


def _repeated_keys(node: yaml.Node, visited: set[yaml.Node]) -> Iterator[yaml.Node]:
    """YAML's readers let the last one win, in silence."""
    if not isinstance(node, yaml.MappingNode) or node in visited:
        return
    visited.add(node)
    seen = set()
    for key, value in node.value:
        if str(key.value) in seen:
            yield key
        seen.add(str(key.value))
        yield from _repeated_keys(value, visited)
