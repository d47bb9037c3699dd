import ctypes
import gc
import platform

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call it before any thread starts.

    glibc gives each thread a heap, which stays as large as the largest review that it has made.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def keep_what_is_loaded() -> None:
    """Or a collection would walk it all now and then, and stall every request."""
    gc.collect()
    gc.freeze()
