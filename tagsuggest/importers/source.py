"""From a file, gzipped or not, to text within the limits."""

import gzip
import io
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

import chardet

from tagsuggest import limits
from tagsuggest.importers.entries import ReadOptions, RefusedFile

Source = str | os.PathLike[str] | IO[bytes]

_BLOCK = 1 << 16
_SAMPLE = 1 << 23  # Bytes that show the encoding.
# Unicode, and what Windows saves as "ANSI". More candidates would only add wrong guesses.
_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in range(1250, 1259)),
    *("cp874", "cp932", "cp949", "gb18030", "big5"),
]


class Text(NamedTuple):
    stream: io.TextIOWrapper  # Bytes that are invalid in its encoding come as lone surrogates.
    size: int  # In bytes.
    lines: int


@contextmanager
def open_text(source: Source, options: ReadOptions) -> Iterator[Text]:
    """A stream that is passed in is read from its start, and left open."""
    with ExitStack() as stack:
        try:
            data = _decompressed(source, stack)
            size, lines = _measure(data, options.max_bytes)
        except (OSError, EOFError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or error
            raise RefusedFile(f"The file cannot be read: {cause}.") from error
        encoding = options.encoding or _encoding(data)
        try:
            stream = io.TextIOWrapper(data, encoding, errors="surrogateescape")
        except LookupError:
            raise RefusedFile(f"There is no encoding called {encoding!r}.") from None
        stack.callback(stream.detach)
        try:
            yield Text(stream, size, lines)
        except UnicodeError as error:
            raise RefusedFile(f"The file is cut short, or is not in {encoding}.") from error


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise RefusedFile(f"The file is over the limit of {limit / 2**20:,g} MiB, uncompressed.")


def _decompressed(source: Source, stack: ExitStack) -> Any:
    if isinstance(source, str | os.PathLike):
        source = stack.enter_context(Path(source).open("rb"))  # noqa: SIM115
    if not source.seekable():
        copy = stack.enter_context(TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(source, copy)
        source = copy
    source.seek(0)
    magic = source.read(4)
    source.seek(0)
    if not isinstance(magic, bytes):
        raise RefusedFile("The file must be opened in binary mode.")
    if magic == b"PK\3\4":
        raise RefusedFile(
            "This is a ZIP archive or a spreadsheet. Unpack it, or save it as CSV, and import that."
        )
    return gzip.GzipFile(fileobj=source, mode="rb") if magic[:2] == b"\x1f\x8b" else source


def _measure(data: IO[bytes], max_bytes: int) -> tuple[int, int]:
    """Size and line count. Damage and excess show before anything is kept."""
    limit = min(max_bytes, limits.MAX_JSON_LINES_BYTES)
    size = lines = 0
    ending = b"\n"
    while block := data.read(_BLOCK):
        size += len(block)
        lines += block.count(b"\n")
        ending = block[-1:]
        check_size(size, limit)
        if lines > limits.MAX_EXPORT_LINES:
            raise RefusedFile(f"The file is over the limit of {limits.MAX_EXPORT_LINES:,} lines.")
    data.seek(0)
    return size, lines + (ending != b"\n")


def _encoding(data: IO[bytes]) -> str:
    sample = data.read(_SAMPLE + 1)  # The extra byte tells chardet that a character may be cut.
    data.seek(0)
    detected = chardet.detect(sample, max_bytes=_SAMPLE, include_encodings=_ENCODINGS)["encoding"]
    return "utf-8" if detected is None or detected == "ascii" else detected
