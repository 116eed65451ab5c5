"""The errors that are shown to users as one message, without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class EvengraphError(Exception):
    """A problem whose message names the cause and the fix."""


class InputError(EvengraphError):
    """A config or a data file is wrong."""


class FitError(EvengraphError):
    """A method has no trustworthy answer, for example because its solver did not converge."""


def unknown(kind: str, name: str, choices: Iterable[str]) -> str:
    """Say that `name` is not a valid `kind`, and which of the choices is nearest."""
    by_folded = {choice.casefold(): choice for choice in choices}
    if not by_folded:
        return f"Unknown {kind} {name!r}. There are none to choose from."
    nearest = get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.5)
    hint = f" Did you mean {by_folded[nearest[0]]!r}?" if nearest else ""
    return f"Unknown {kind} {name!r}.{hint} Choose from: {', '.join(by_folded.values())}."
