"""A file that is being read, and what every reader needs: its bytes, its limits, and its cuts."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from io import BytesIO
from pathlib import Path
from unicodedata import normalize

from withme_tui.core.documents.tree import Block
from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import MEGABYTE, decode, read_bytes

MAX_PROSE_BYTES = MEGABYTE // 2
MAX_BLOCKS = 3_000
MAX_OFFICE_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
# A tree takes some twenty times the memory of its XML.
MAX_XML_BYTES = 10 * MEGABYTE
MAX_SECONDS = 20.0
# A header is at the top, so data files of any size are read only this far.
SAMPLE_BYTES = MEGABYTE
_MOST_PARTS = 5_000
_LOCKED_OR_OLD = b"\xd0\xcf\x11\xe0"


@dataclass
class Opened:
    """`source` is the name that the person knows it by."""

    path: Path
    source: str
    progress: Callable[[str], None] = lambda _: None
    cuts: list[str] = field(default_factory=list)
    _started: float = field(default_factory=time.monotonic)

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @property
    def is_late(self) -> bool:
        return time.monotonic() - self._started > MAX_SECONDS

    def text(self, limit: int) -> str:
        return self._decoded(read_bytes(self.path, limit))

    def start(self, limit: int = SAMPLE_BYTES) -> tuple[str, bool]:
        """The whole lines at the start of the file, and whether more follow."""
        data = read_bytes(self.path, limit + 1, truncate=True)
        if len(data) <= limit:
            return self._decoded(data), False
        end = data.rfind(b"\n") + 1 or limit
        # In UTF-16 a line ends in two bytes.
        return self._decoded(data[: end + (data[end : end + 1] == b"\0" and end % 2)]), True

    def within_limits(self, blocks: list[Block]) -> list[Block]:
        """The blocks that there is room for, counting each row of a table as one."""
        kept, room, characters = [], MAX_BLOCKS, MAX_PROSE_BYTES
        for block in blocks:
            size = len(block.text) + sum(len(cell) for row in block.rows[:room] for cell in row)
            if room and size <= characters:
                kept.append(replace(block, rows=block.rows[:room]))
            room, characters = room - max(len(block.rows), 1), characters - size
            if room < 0 or characters < 0:
                self.cut(
                    f"is over the limit of {MAX_BLOCKS:,} paragraphs or {MAX_PROSE_BYTES:,} "
                    "characters, and was read only that far. Split it."
                )
                break
        return kept

    def cut(self, what: str) -> None:
        """Tell the person of something that was left unread."""
        self.cuts.append(f"{self.source} {what}")

    def refusal(self, why: str) -> WithmeError:
        return WithmeError(f"{self.source} {why}")

    def package(self, streamed: str | None = None) -> BytesIO:
        """The bytes of an Office file that is safe to unpack.

        Parts whose names start with `streamed` are never held whole, and may be larger.
        """
        from zipfile import BadZipFile, ZipFile

        data = read_bytes(self.path, MAX_OFFICE_BYTES)
        if data.startswith(_LOCKED_OR_OLD):
            raise self.refusal(
                f"has a password, or is in the old Office format. Save a plain {self.suffix} copy."
            )
        try:
            parts = ZipFile(BytesIO(data)).infolist()
        except BadZipFile:
            raise self.damaged() from None
        held = (p for p in parts if not (streamed and p.filename.startswith(streamed)))
        xml = sum(part.file_size for part in held if "/media/" not in part.filename)
        if xml > MAX_XML_BYTES:
            raise self._unpacks_past(MAX_XML_BYTES)
        if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise self._unpacks_past(MAX_UNPACKED_BYTES)
        return BytesIO(data)

    def damaged(self) -> WithmeError:
        return self.refusal(f"is damaged, or is no {self.suffix} file. Open it and save it again.")

    def _decoded(self, data: bytes) -> str:
        # A Mac may store an accent apart from its letter.
        return normalize("NFC", decode(data, self.source))

    def _unpacks_past(self, limit: int) -> WithmeError:
        return self.refusal(
            f"unpacks to more than {limit / MEGABYTE:g} MB. Split it or give a shorter extract."
        )
