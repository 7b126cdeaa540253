"""Searches a built site as a curious reader could."""

import base64
import gzip
import io
import re
import zipfile


def _layers(data):
    yield data
    if data.startswith(b"\x1f\x8b"):
        yield from _layers(gzip.decompress(data))
    elif data.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield from map(archive.read, archive.namelist())
    else:
        for encoded in re.findall(rb"UEsDB[A-Za-z0-9+/]+=*", data):  # a notebook's library
            yield from _layers(base64.b64decode(encoded))
        yield re.sub(rb"(<|\\u003c)/?m[a-z]+(>|\\u003e)", b"", data)  # MathML spells words out


def holding(book, secret):
    """The published files that hold the text, however it is wrapped."""
    return sorted(
        path.relative_to(book.out).as_posix()
        for path, data in book.site_files().items()
        if any(secret.encode() in layer for layer in _layers(data))
    )
