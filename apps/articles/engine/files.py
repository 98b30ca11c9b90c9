"""The files that a path stands for: itself, or what its folder or archive holds."""

import gzip
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath
from tempfile import NamedTemporaryFile
from typing import IO, TextIO

from apps.articles.engine import limits
from apps.articles.engine.decoding import SAMPLE_BYTES, encoding_of
from apps.articles.engine.rows import Refusal, UnreadableError

OFFICE_PARTS = ("[Content_Types].xml", "mimetype")


@dataclass
class File:
    path: Path
    name: str
    """As the user knows it; `path` may be a temporary copy."""
    chosen_encoding: str = ""

    @property
    def suffix(self) -> str:
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    @cached_property
    def start(self) -> bytes:
        with self.path.open("rb") as stream:
            return stream.read(SAMPLE_BYTES)

    @cached_property
    def encoding(self) -> str:
        if self.chosen_encoding:
            return self.chosen_encoding
        with self.path.open("rb") as stream:
            blocks = iter(lambda: stream.read(SAMPLE_BYTES), b"")
            telling = (block for block in blocks if not block.isascii() or b"\0" in block)
            return encoding_of(next(telling, self.start))

    def open_text(self) -> TextIO:
        """Bytes outside the encoding become surrogates, so that only their row is refused."""
        stream = self.path.open(encoding=self.encoding, errors="surrogateescape")
        if stream.read(1) != "\ufeff":
            stream.seek(0)
        return stream

    def check_size(self, limit: int) -> None:
        if self.path.stat().st_size > limit:
            raise UnreadableError(
                f"it is larger than {limit // limits.MEGABYTE:,} MB, the limit for its kind"
            )

    def text(self, limit: int = limits.WHOLE_FILE_BYTES) -> str:
        self.check_size(limit)
        with self.open_text() as stream:
            return stream.read()

    def lines(self) -> Iterator[str]:
        with self.open_text() as stream:
            for number, line in enumerate(iter(lambda: stream.readline(limits.ROW_CHARACTERS + 1), ""), 1):
                if len(line) > limits.ROW_CHARACTERS:
                    cause = f"it is longer than the limit of {limits.ROW_CHARACTERS:,} characters"
                    raise UnreadableError(f"{cause}, and reading stopped there", f"line {number}")
                yield line


class _Allowance:
    """What may still be unpacked from one archive, with the archives inside it."""

    def __init__(self, packed_bytes: int) -> None:
        in_ratio = max(limits.ARCHIVE_FREE_BYTES, limits.ARCHIVE_RATIO * packed_bytes)
        self.bytes_left = self.limit = min(limits.FILE_BYTES, in_ratio)
        self.files_left = limits.ARCHIVE_FILES

    def copy(self, packed: IO[bytes] | gzip.GzipFile, target: IO[bytes]) -> None:
        self.files_left -= 1
        if self.files_left < 0:
            raise UnreadableError(f"it holds more than the limit of {limits.ARCHIVE_FILES:,} files")
        while block := packed.read(limits.MEGABYTE):
            self.bytes_left -= len(block)
            if self.bytes_left < 0:
                raise UnreadableError(
                    f"it unpacks to more than {self.limit // limits.MEGABYTE:,} MB, the limit for an archive "
                    "of its size. Unpack it yourself, if it is what you expect"
                )
            target.write(block)
        target.flush()


def files_in(path: Path, name: str, encoding: str = "") -> Iterator[File | Refusal]:
    """An unpacked file exists only until the next one is asked for."""
    if path.is_dir():
        inner = sorted(found for found in path.rglob("*") if not _is_clutter(found.relative_to(path)))
        members = [found for found in inner if found.is_file()]
        if not members:
            yield Refusal("the folder holds no files", file=name)
        for member in members:
            yield from files_in(member, str(name / member.relative_to(path)), encoding)
        return
    try:
        if path.is_file():
            yield from _unpacked(File(path, name, encoding), _Allowance(path.stat().st_size), depth=0)
        else:  # a pipe can be read only once
            with path.open("rb") as stream:
                yield from _copied(stream, name, encoding, _Allowance(limits.FILE_BYTES), depth=0)
    except UnreadableError as error:
        yield Refusal(str(error), file=name)
    except (gzip.BadGzipFile, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        yield Refusal(f"the archive or workbook is damaged or cut short ({error})", file=name)
    except OSError as error:
        yield Refusal(f"it can't be opened ({error.strerror})", file=name)


def _is_clutter(path: PurePath) -> bool:
    """What systems, browsers and office programs leave beside the user's files."""
    return (
        any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)
        or any(folder.endswith("_files") for folder in path.parts[:-1])
        or path.name.lower() in ("thumbs.db", "desktop.ini")
    )


def _unpacked(file: File, allowance: _Allowance, depth: int) -> Iterator[File]:
    if file.start.startswith(b"\x1f\x8b"):
        with gzip.open(file.path) as stream:
            yield from _copied(stream, file.name, file.chosen_encoding, allowance, depth + 1)
    elif file.start.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(file.path) as archive:
            if set(OFFICE_PARTS) & set(archive.namelist()):
                yield file
            else:
                yield from _members(archive, file, allowance, depth + 1)
    else:
        yield file


def _members(archive: zipfile.ZipFile, file: File, allowance: _Allowance, depth: int) -> Iterator[File]:
    members = [m for m in archive.infolist() if not m.is_dir() and not _is_clutter(PurePath(m.filename))]
    if not 0 < len(members) <= limits.ARCHIVE_FILES:
        raise UnreadableError(f"it holds {len(members):,} files, and may hold 1 to {limits.ARCHIVE_FILES:,}")
    for member in sorted(members, key=lambda member: member.filename):
        if member.flag_bits & 1:
            raise UnreadableError("the archive has a password. Unpack it first")
        with archive.open(member) as stream:
            yield from _copied(
                stream, f"{file.name}/{member.filename}", file.chosen_encoding, allowance, depth
            )


def _copied(
    stream: IO[bytes] | gzip.GzipFile, name: str, encoding: str, allowance: _Allowance, depth: int
) -> Iterator[File]:
    if depth > limits.ARCHIVE_DEPTH:
        raise UnreadableError(
            f"it has archives inside archives, past the limit of {limits.ARCHIVE_DEPTH} deep"
        )
    with NamedTemporaryFile(prefix="newsdesk-") as copy:
        allowance.copy(stream, copy)
        yield from _unpacked(File(Path(copy.name), name, encoding), allowance, depth)
