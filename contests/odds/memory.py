"""One cache for all the odds, bounded in bytes and shared between threads."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, Generic, TypeVar, TypeVarTuple

MOST_BYTES = 64 * 2**20
ENTRY_BYTES = 4096  # Covers a key and a small value.

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Store:
    """Drops the least recently used first. Values are shared, so nobody may change one."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        self.bytes = 0
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable) -> Any:
        with self._lock:
            entry = self._entries.get(key)
            if entry is None:
                return None
            self._entries.move_to_end(key)
            return entry[0]

    def put(self, key: Hashable, value: object, size: int) -> None:
        entry = (value, size)
        with self._lock:
            if size > self.most_bytes or self._entries.setdefault(key, entry) is not entry:
                return
            self.bytes += size
            while self.bytes > self.most_bytes:
                _, (_, freed) = self._entries.popitem(last=False)
                self.bytes -= freed

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self.bytes = 0


STORE = Store(MOST_BYTES)


class Remembered(Generic[*Args, T]):
    """A pure function whose results are kept. A large result gives its size as `nbytes`.

    No lock is held while it runs, so a slow calculation never holds up a quick one.
    """

    def __init__(self, function: Callable[[*Args], T]) -> None:
        self._function = function

    def __call__(self, *args: *Args) -> T:
        key = (self, args)
        result: T | None = STORE.get(key)
        if result is None:
            result = self._function(*args)
            STORE.put(key, result, ENTRY_BYTES + getattr(result, "nbytes", 0))
        return result

    def known(self, *args: *Args) -> T | None:
        result: T | None = STORE.get((self, args))
        return result


def forget_all() -> None:
    STORE.clear()
