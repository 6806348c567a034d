"""A file's bytes and its text, whatever it was compressed or encoded with."""

from pathlib import Path

import chardet
import pyarrow as pa

from ....theory.core.exceptions import InputError

MAX_BYTES = 2**31
_COMPRESSED = {".gz", ".bz2", ".zst"}
# Left to choose among all code pages, a detector misreads most short Western files.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def format_suffix(path: Path) -> str:
    """The extension that names a file's format, which is `.csv` for `a.csv.gz`."""
    return (path.with_suffix("") if path.suffix in _COMPRESSED else path).suffix.lower()


def read_bytes(path: Path) -> bytes:
    """The file's bytes, decompressed if its extension names a compression."""
    blocks, size = [], 0
    try:
        with pa.input_stream(path, compression="detect") as stream:
            while size <= MAX_BYTES and (block := stream.read(2**20)):
                blocks.append(block)
                size += len(block)
    except OSError as error:
        raise InputError(f"{path}: this file cannot be read ({error}).") from None
    if size > MAX_BYTES:
        raise InputError(f"{path}: this file holds more than the limit of {MAX_BYTES:,} bytes.")
    return b"".join(blocks)


def read_text(path: Path) -> str:
    """The file's text, from UTF-8, UTF-16 or Windows-1252."""
    data = read_bytes(path)
    found = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)
    try:
        return data.decode(found["encoding"] or "")
    except (LookupError, UnicodeDecodeError):
        raise InputError(f"{path}: this is not text in UTF-8, UTF-16 or Windows-1252.") from None
