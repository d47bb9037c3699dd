"""Keeps a web process small. A review's arrays are large, and glibc holds on to what they took."""

import ctypes
import gc
import platform
import re
import sys

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call it before any thread starts, or each gets a heap of its own."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def give_back_what_is_free() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def forget_migrations() -> None:
    """Once applied they are not needed again, and each holds a copy of the fields that it names."""
    for name in [name for name in sys.modules if re.search(r"\.migrations\.[0-9]{4}_\w+$", name)]:
        package, _, module = name.rpartition(".")
        delattr(sys.modules[package], module)
        del sys.modules[name]
    gc.collect()


def keep_what_is_loaded() -> None:
    """Or a collection would walk it all now and then, and stall every request."""
    gc.collect()
    gc.freeze()
