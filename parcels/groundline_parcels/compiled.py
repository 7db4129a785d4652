"""Compile a numeric kernel with numba, keeping its signature for the type checker."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Kernel = TypeVar("Kernel", bound=Callable[..., Any])


def compiled(kernel: Kernel) -> Kernel:
    """Cached on disk, and free of the GIL so that a worker's heartbeat runs beside it. No fast-math: reports must repeat."""
    return cast(Kernel, numba.njit(cache=True, nogil=True, error_model="numpy")(kernel))


def compiled_part(kernel: Kernel) -> Kernel:
    """For a kernel that only other kernels call. With no entry from Python, it compiles in about half the time."""
    no_entry: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Kernel, numba.njit(error_model="numpy", **no_entry)(kernel))


def compiled_in_place(kernel: Kernel) -> Kernel:
    """For a kernel that allocates nothing, nor do its parts. Counting references to arrays is much of what is compiled."""
    uncounted: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True}
    return cast(Kernel, numba.njit(cache=True, nogil=True, error_model="numpy", **uncounted)(kernel))
