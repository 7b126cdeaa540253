"""Small packages made on the spot, and a stand-in for Pyodide's distribution."""

import hashlib
import zipfile

from companion.runtime import distribution


def write_zip(path, files):
    """Undated, so that the cache knows it again."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return path


def package_files(name, version, requires=(), code=""):
    fields = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    fields += [f"Requires-Dist: {each}" for each in requires]
    info = f"{name}-{version}.dist-info"
    return {
        f"{name}/__init__.py": code,
        f"{info}/METADATA": "\n".join(fields) + "\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\n",
        f"{info}/RECORD": f"{name}/__init__.py,,\n",
    }


def write_wheel(folder, name, version, requires=(), code="", more=None):
    files = package_files(name, version, requires, code) | (more or {})
    return write_zip(folder / f"{name}-{version}-py3-none-any.whl", files)


def use_lock(monkeypatch, depends_by_file):
    lock = {}
    for file, depends in depends_by_file.items():
        name, version, *_ = file.stem.split("-")
        sha256 = hashlib.sha256(file.read_bytes()).hexdigest()
        lock[name] = distribution.Locked(
            name=name, version=version, file_name=file.name, sha256=sha256, depends=depends
        )
    monkeypatch.setattr(distribution, "lock", lambda: lock)


def shared_library(function, calls=None, needs=None, search=None):
    """WebAssembly for `function(n)`: n + n, or what the function it `calls` in the library that it
    `needs` gives. The loader is to `search` a folder for that. Every length fits in one byte."""

    def sized(data):
        return bytes([len(data)]) + data

    def one(text):
        return b"\1" + sized(text.encode())

    linking = sized(b"dylink.0") + b"\1" + sized(bytes(4))
    linking += b"\2" + sized(one(needs)) if needs else b""
    linking += b"\5" + sized(one(search)) if search else b""
    sections = {
        0: linking,
        1: b"\1\x60\1\x7f\1\x7f",  # one type: i32 to i32
        2: one("env") + sized(calls.encode()) + b"\0\0" if calls else b"\0",
        3: b"\1\0",
        7: one(function) + bytes([0, bool(calls)]),
        10: b"\1" + sized(b"\0\x20\0" + (b"\x10\0" if calls else b"\x20\0\x6a") + b"\x0b"),
    }
    return b"\0asm\1\0\0\0" + b"".join(bytes([n]) + sized(data) for n, data in sections.items())
