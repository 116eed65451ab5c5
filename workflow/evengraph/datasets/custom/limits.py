"""Size limits, far above real use, so that a wrong file is refused before it fills the memory."""

from evengraph.errors import InputError

LIMITS = {
    "bytes, unpacked": 2**30,
    "rows": 20_000_000,
    "cells": 200_000_000,
    "characters in an id": 256,
    # Ids are stored at the width of the longest.
    "id characters (nodes × longest id)": 500_000_000,
    "distinct values": 10_000,
    "numbers in a vector": 4_096,
}


def check_size(where: str, count: int, what: str) -> None:
    if count > LIMITS[what]:
        raise InputError(
            f"{where} is over the limit of {LIMITS[what]:,} {what}. "
            "Check that it is the right one, or cut it down."
        )
