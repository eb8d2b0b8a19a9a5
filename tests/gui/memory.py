"""The memory that this process really holds, on Linux."""

import ctypes
import gc
import os
from pathlib import Path

from tests.caches import empty_caches

_FIELDS = "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost"


class _MallocInfo(ctypes.Structure):
    _fields_ = [(name, ctypes.c_size_t) for name in _FIELDS.split()]


def memory():
    empty_caches()  # each is bounded, but while it fills it looks like a leak
    gc.collect()
    mallinfo = ctypes.CDLL("libc.so.6").mallinfo2
    mallinfo.restype = _MallocInfo
    heap = mallinfo()
    resident = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    in_use = heap.uordblks + heap.hblkhd
    return f"{in_use / 1e6:.0f} MB in use, {resident / 1e6:.0f} MB resident, {len(gc.get_objects()):,} objects"
