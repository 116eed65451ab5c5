"""When two spellings of a column or a group are the same. Ids are never compared this way."""

import re
import unicodedata

_WHOLE_NUMBER = re.compile(r"(-?\d+)[.,]00?")


def tidy(text: str) -> str:
    """Drop stray spaces, and the `.0` that exports add to whole numbers."""
    whole = _WHOLE_NUMBER.fullmatch(text)
    return whole[1] if whole else " ".join(text.split())


def fold(text: str) -> str:
    """Return the key that all spellings of a name share."""
    key = tidy(unicodedata.normalize("NFKC", text).strip()).casefold()
    return key.removesuffix(".") or key
