"""licences.txt has the whole text for everything that a site ships."""

import re
import zipfile

import pytest

from companion.runtime import bytecode, pins
from companion.runtime.fetch import npm_package
from companion.site.licences import licences
from tests.support.packages import use_lock, write_wheel

MIT = "OTHER DEALINGS IN THE SOFTWARE"
BSD = "EVEN IF ADVISED OF THE POSSIBILITY OF SUCH DAMAGE"
LLVM = ["LLVM Exceptions to the Apache 2.0 License", "END OF TERMS AND CONDITIONS"]
OFL = ["SIL OPEN FONT LICENSE Version 1.1", "OTHER DEALINGS IN THE FONT SOFTWARE"]
PHRASES = {
    "pyodide": ["hiwire", "3.2. Distribution of Executable Form", "Exhibit B - "],
    "CPython": [
        "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
        "CNRI LICENSE AGREEMENT FOR PYTHON 1.6.1",
        "Makoto Matsumoto and Takuji Nishimura",
        "The author of this software is David M. Gay",
        "Jean-loup Gailly and Mark Adler",
        "Stefan Krah. All rights reserved",
        "Microsoft Corporation, Daan Leijen",
        "Ma Lin and contributors",
        "UNICODE LICENSE V3",
    ],
    "Notices in CPython's C": ["David Gottner", "SECRET LABS AB AND THE AUTHOR DISCLAIMS"],
    "Notices in CPython's Python": [
        "VINAY SAJIP DISCLAIMS ALL WARRANTIES",
        "Lars Gustaebel",
        "Steve Purcell",
        "EGENIX.COM SOFTWARE GMBH DISCLAIMS",
        BSD,
    ],
    "HACL*": ["HACL* Contributors", MIT],
    "Expat": ["Expat maintainers", MIT],
    "libffi": ["Anthony Green, Red Hat", MIT],
    "bzip2": ["Julian R Seward", BSD],
    "Zstandard": ["For Zstandard software", "Meta Platforms", BSD],
    "Emscripten": ["Emscripten authors", "University of Illinois/NCSA Open Source License", MIT],
    "musl": ["Rich Felker, et al.", "Sun Microsystems", MIT],
    "LLVM's libc++": ["The libc++ library is dual licensed", *LLVM],
    "LLVM's compiler-rt": ["The compiler_rt library is dual licensed", *LLVM],
    "MiniLZ4": ["Pierre Curto", MIT],
    "stackframe": ["Eric Wendelin", MIT],
    "@arrowood.dev/socket": ["Ethan Arrowood", MIT],
    "numpy": ["NumPy Developers", "Max-Planck-Society", "The University of Tennessee", BSD],
    "jinja2": ["Pallets", BSD],
    "markupsafe": ["Pallets", BSD],
    "textbook-companion": [MIT],
    "morphdom": ["Patrick Steele-Idem", MIT],
    "@fontsource-variable/source-serif-4": OFL,
    "@fontsource/source-serif-4": OFL,
    "@fontsource-variable/source-sans-3": OFL,
    "@fontsource/stix-two-math": OFL,
}


def words(text):
    """Without the line breaks and the comment signs."""
    return " ".join(re.sub(r"(?m)^ *[#*]", "", text).split())


@pytest.fixture(scope="module")
def text():
    return licences([])


@pytest.mark.parametrize("work", PHRASES)
def test_each_work_has_its_whole_text(text, work):
    starts = "|".join(map(re.escape, PHRASES))
    _, *parts = re.split(rf"(?im)^({starts}).*\n=+\n\n", text)
    sections = dict(zip(map(str.lower, parts[::2]), map(words, parts[1::2]), strict=True))
    assert [phrase for phrase in PHRASES[work] if phrase not in sections[work.lower()]] == []


def test_the_list_was_made_for_this_pyodide(text):
    assert pins.PYODIDE.version == "314.0.8", "Follow src/companion/site/licence_texts/README.md"
    asked = {
        "CPython": "sys.version.split()[0]",
        "Emscripten": "'%d.%d.%d' % sys._emscripten_info.emscripten_version",
        "zlib": "__import__('zlib').ZLIB_RUNTIME_VERSION",
        "SQLite": "__import__('_sqlite3').sqlite_version",
        "Expat": "__import__('pyexpat').EXPAT_VERSION.removeprefix('expat_')",
        "mpdecimal": "__import__('_decimal').__libmpdec_version__",
        "Zstandard": "__import__('_zstd').zstd_version",
    }
    versions = bytecode.call(npm_package(pins.PYODIDE), f"[{', '.join(asked.values())}]", {})
    assert [pair for pair in zip(asked, versions, strict=True) if " ".join(pair) not in text] == []


@pytest.mark.parametrize(
    "files",
    [
        {"own-1.dist-info/licenses/AUTHORS": "OKAPI", "own/licenses.py": "ZEBRA"},
        {"own-1.dist-info/LICENSE": "A", "own/_vendor/other/MIT-LICENSE.txt": "OKAPI"},
        {"own-1.dist-info/METADATA": "Name: own\nLicense: OKAPI\n"},
    ],
)
def test_a_package_of_the_book(tmp_path, files):
    with zipfile.ZipFile(wheel := tmp_path / "own-1-py3-none-any.whl", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    section = licences([wheel]).partition("\nown 1\n")[2]
    assert ("OKAPI" in section, "ZEBRA" in section) == (True, False)


def test_pyodides_build_gets_the_terms_that_only_the_native_one_has(tmp_path, monkeypatch):
    terms = "own-1.dist-info/licenses/OPENBLAS"
    (tmp_path / terms).parent.mkdir(parents=True)
    (tmp_path / terms).write_text("OKAPI")
    (tmp_path / "own-1.dist-info/METADATA").write_text("Name: own\nVersion: 1\n")
    (tmp_path / "own-1.dist-info/RECORD").write_text(f"{terms},,\n")
    monkeypatch.syspath_prepend(tmp_path)
    wheel = write_wheel(tmp_path, "own", "2", more={"own/LICENSE": "ZEBRA"})
    use_lock(monkeypatch, {wheel: []})
    section = licences([wheel]).partition("\nown 2\n")[2]
    assert [word for word in ("pyodide-recipes", "ZEBRA", "OKAPI") if word not in section] == []
