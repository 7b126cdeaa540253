"""Packs the running generator into a wheel, for a book to keep.

It is on no package index, and the place that it was installed from may be a folder on this machine.
"""

import base64
import hashlib
import io
import zipfile
from importlib.metadata import distribution

from companion.commands.scaffold.files import STARTER, read_folder
from companion.resources import PACKAGE, STATIC, TEMPLATES

_WHEEL = b"Wheel-Version: 1.0\nGenerator: companion\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def own_wheel() -> tuple[str, bytes]:
    """Its file name and its contents."""
    installed = distribution("textbook-companion")
    stem = f"textbook_companion-{installed.version}"
    files = {f"companion/{name}": data for name, data in read_folder(PACKAGE).items()}
    for folder in (TEMPLATES, STATIC, STARTER):  # a checkout keeps these outside the package
        files |= {f"companion/{folder.name}/{k}": data for k, data in read_folder(folder).items()}
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL
    files = dict(sorted(files.items()))
    record = f"{stem}.dist-info/RECORD"
    rows = [f"{name},sha256={_checksum(data)},{len(data)}\n" for name, data in files.items()]
    files[record] = "".join([*rows, f"{record},,\n"]).encode()

    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # with no date
    return f"{stem}-py3-none-any.whl", stream.getvalue()


def _checksum(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
