"""Write the page's data as JSON, with arrays compressed. assets/scripts/data.js reads it."""

import base64
import json
import zlib
from typing import Any

import numpy as np
from markupsafe import Markup


def packed(data: Any) -> Markup:
    """The result is safe inside a script element, whatever text it holds."""
    text = json.dumps(data, default=_packed_array, allow_nan=False, separators=(",", ":"))
    return Markup(text.replace("<", r"\u003c"))


def _packed_array(array: Any) -> Any:
    if isinstance(array, np.generic):
        return array.item()
    raw = array.astype(array.dtype.newbyteorder("<")).tobytes(order="C")
    return {"dtype": array.dtype.name, "deflated": base64.b64encode(zlib.compress(raw, 3)).decode()}
