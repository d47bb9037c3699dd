"""Keeps a web process small. A review's arrays are large, and glibc holds on to what they took."""

import ctypes
import gc
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call it before any thread starts, or each gets a heap of its own."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def give_back_what_is_free() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def keep_what_is_loaded() -> None:
    """Or a collection would walk it all now and then, and stall every request."""
    gc.collect()
    gc.freeze()
