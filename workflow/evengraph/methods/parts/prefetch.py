"""Ask for a table's row before a loop needs it. On a large graph, waiting for rows is the cost."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function, int32_t, voidptr_t
from numba.extending import intrinsic

from evengraph.arrays import Floats
from evengraph.compiled import kernel

AHEAD = 8
"""Steps of a loop between asking for a row and using it."""
CACHE_LINE = 64


@kernel
def prefetch(table: Floats, row: int) -> None:
    """Only a hint: it changes no result, and a row that the table lacks does no harm."""
    start = np.int64(table.ctypes.data) + np.int64(row) * table.strides[0]
    for line in range(start & -CACHE_LINE, start + table.strides[0], CACHE_LINE):
        _hint(line)  # type: ignore[call-arg]


@intrinsic
def _hint(typing: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        shape = ir.FunctionType(ir.VoidType(), [voidptr_t, int32_t, int32_t, int32_t])
        function = get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        to_read, nearest_cache, of_data = map(int32_t, (0, 3, 1))
        pointer = builder.inttoptr(arguments[0], voidptr_t)
        builder.call(function, [pointer, to_read, nearest_cache, of_data])

    return types.void(address), emit
