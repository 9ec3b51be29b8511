"""A list that the user adds to a pipe by a setting, and that is saved with the pipe."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Generic, TypeVar

from ..errors import InputError
from ..lexicons.lists import WordLists
from .base import WordPipe

Rows = list[Any]
Lexicon = TypeVar("Lexicon")
_CFG_KEY = "user_list"


class UserList(Generic[Lexicon]):
    """read: turns the setting, such as a file's name, into rows that JSON can hold.
    build: makes the lexicon in force from those rows, if any, and the model's lists.
    """

    def __init__(
        self, setting: Any, read: Callable[[Any], Rows], build: Callable[[Rows, WordLists], Lexicon]
    ) -> None:
        self.setting, self._read, self._build = setting, read, build
        self._rows: Rows | None = None if setting else []
        self._built: tuple[WordLists, Lexicon] | None = None
        # The file may be gone, if this is a saved pipeline whose own copy is about to load.
        with suppress(InputError):
            self._rows = self.rows

    @property
    def rows(self) -> Rows:
        if self._rows is None:
            self._rows = self._read(self.setting)
        return self._rows

    @rows.setter
    def rows(self, rows: Rows) -> None:
        self._rows, self._built = rows, None

    def over(self, lists: WordLists) -> Lexicon:
        if self._built is None or self._built[0] is not lists:
            self._built = lists, self._build(self.rows, lists)
        return self._built[1]

    def replace(self, lexicon: Lexicon, lists: WordLists) -> None:
        self._built = lists, lexicon


class ListPipe(WordPipe):
    """A pipe with a `UserList`, which travels in `cfg` only while it is saved or loaded."""

    user_list: UserList

    @contextmanager
    def _saving(self) -> Iterator[None]:
        if self.user_list.rows:
            self.cfg[_CFG_KEY] = {"setting": self.user_list.setting, "rows": self.user_list.rows}
        try:
            yield
        finally:
            self.cfg.pop(_CFG_KEY, None)

    def _loaded(self) -> "ListPipe":
        saved = self.cfg.pop(_CFG_KEY, None)
        # Unless the setting was overridden on loading.
        if saved and saved["setting"] == self.user_list.setting:
            self.user_list.rows = saved["rows"]
        return self

    def to_disk(self, path: Any, *, exclude: Iterable[str] = ()) -> None:
        with self._saving():
            super().to_disk(path, exclude=exclude)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        with self._saving():
            return super().to_bytes(exclude=exclude)

    def from_disk(self, path: Any, *, exclude: Iterable[str] = ()) -> "ListPipe":
        super().from_disk(path, exclude=exclude)
        return self._loaded()

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "ListPipe":
        super().from_bytes(bytes_data, exclude=exclude)
        return self._loaded()
