"""Which packages the browser gets, and from where. Index and distribution are both on loopback."""

import os
import shutil
import socket
from contextlib import ExitStack
from http import HTTPStatus

import pytest

from companion.cache import cache_root, memo
from companion.core.problems import Problem
from companion.runtime import attempts, distribution, index
from companion.runtime.fetch import run_client
from companion.runtime.packages import gather
from tests.support.hosting import PlainHost, hosted
from tests.support.packages import package_files, use_lock, write_wheel, write_zip

CLOSED = os.environ[distribution.VARIABLE]
NO_WHEEL = "has no wheel for the browser"


class World:
    """`asked` has pip's requirements, and `requested` the last part of each address served."""

    def __init__(self, folder, monkeypatch):
        self.book, self.native, self.index, self.shelf = folders = [
            folder / name for name in ("book", "site-packages", "index", "shelf")
        ]
        for each in folders:
            each.mkdir()
        self.asked, self.requested, self.locked, self.status = [], [], {}, None
        self._patch = monkeypatch

    def install(self, name, version="1", **records):
        files = package_files(name, version)
        files |= {f"{name}-{version}.dist-info/{key}": text for key, text in records.items()}
        for path, text in files.items():
            (self.native / path).parent.mkdir(exist_ok=True)
            (self.native / path).write_text(text)
        self._patch.syspath_prepend(self.native)

    def publish(self, name, version="1", requires=()):
        return write_wheel(self.index / name, name, version, requires)

    def lock(self, file, *depends):
        self.locked[file] = list(depends)
        use_lock(self._patch, self.locked)
        return file

    def shelve(self, name, version, *depends):
        return self.lock(write_wheel(self.shelf, name, version), *depends)

    def download(self, requirement, folder):
        """Plays pip, which takes most of a second to start."""
        self.asked.append(requirement)
        name, _, version = requirement.partition("==")
        if not (found := sorted(self.index.glob(f"{name}/{name}-{version or '*'}-*.whl"))):
            raise index._NoWheel
        shutil.copy(found[-1], folder)

    def run_pip(self, command, *rest):
        self.asked.append(command[4])
        return run_client(command, *rest)

    def gather(self, *imports, listed=()):
        """The names and versions of the files, and what is lacking."""
        wheels, lacking = gather(self.book, dict.fromkeys(listed, 2), imports, "book.toml")
        return ["-".join(wheel.file.stem.split("-")[:2]) for wheel in wheels.values()], lacking


@pytest.fixture
def served(tmp_path, monkeypatch):
    """With the real pip."""
    world = World(tmp_path, monkeypatch)

    class Host(PlainHost):
        def do_GET(self):
            world.requested.append(self.path.rstrip("/").rpartition("/")[2])
            self.send_error(world.status) if world.status else super().do_GET()

    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("COMPANION_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(attempts, "REST", 0)
    monkeypatch.setattr(index, "run_client", world.run_pip)
    use_lock(monkeypatch, {})
    with hosted(tmp_path, Host) as address:
        monkeypatch.setenv("PIP_INDEX_URL", f"{address}index/")
        monkeypatch.setenv(distribution.VARIABLE, f"{address}shelf/")
        yield world


@pytest.fixture
def world(served, monkeypatch):
    monkeypatch.setattr(index, "_download", served.download)
    return served


def test_the_real_lock_has_all_that_its_packages_depend_on():
    lock = distribution.lock()
    assert lock["scipy"]["file_name"].endswith(f"{index.PLATFORM}.whl")
    needed = {name for each in lock.values() for name in each["depends"]}
    assert set(map(distribution.canonicalize_name, needed)) <= set(lock)


@pytest.mark.parametrize(
    ("published", "locked", "listed", "chosen"),
    [
        ("13", "2", [], ["ash-1"]),
        ("3", "2", [], ["ash-2"]),
        ("3", "2", ["ash"], ["ash-2"]),
        ("3", "", ["ash"], ["ash-3"]),
        ("3", "", [], []),
        ("13", "2", ["ash==3"], ["ash-3"]),
    ],
)
def test_the_order_of_sources(world, published, locked, listed, chosen):
    world.install("ash", "1")
    for version in published:
        world.publish("ash", version)
    for version in locked:
        world.shelve("ash", version)
    lacking = {} if chosen else {"ash": f"ash {NO_WHEEL}"}
    assert world.gather("ash", listed=listed) == (chosen, lacking)


def test_what_the_lock_depends_on_comes_along_and_only_once(world):
    world.install("ash")
    world.shelve("ash", "2", "numpy", "Elm", "liboak")
    world.shelve("elm", "5", "ash")
    world.lock(write_zip(world.shelf / "liboak-7.zip", {"liboak.so": ""}))
    for _ in range(2):
        assert world.gather("ash") == (["ash-2", "elm-5", "liboak-7"], {})
    assert (len(world.requested), world.asked) == (3, ["ash==1"])


def test_a_package_lacks_whatever_it_requires_lacks(world):
    for name in ("ash", "elm", "fir", "oak", "yew"):
        world.install(name)
    world.publish("ash", requires=["elm", "fir"])
    world.publish("elm", requires=["ash", "oak"])
    world.publish("fir")
    world.publish("yew", requires=["oak; sys_platform != 'emscripten'"])
    lacking = {"ash": f"ash needs oak, which {NO_WHEEL}"}
    assert world.gather("ash", "yew", "never_installed", listed=["ash"]) == (["yew-1"], lacking)


def test_extras_count_for_a_package_that_was_met_without_them(world):
    for name, requires in {"ash": ["elm"], "elm": ["fir; extra == 'tall'"], "fir": []}.items():
        world.install(name)
        world.publish(name, requires=requires)
    assert world.gather(listed=["ash"])[0] == ["ash-1", "elm-1"]
    assert world.gather(listed=["ash", "elm[tall]"])[0] == ["ash-1", "elm-1", "fir-1"]


@pytest.mark.parametrize("listed", [[], ["ash"]])
def test_a_namesake_never_stands_in_for_the_authors_own(world, listed):
    world.install("ash", **{"direct_url.json": '{"url": "file:///ash", "dir_info": {}}'})
    world.publish("ash")
    world.shelve("ash", "1")
    wheels, lacking = world.gather("ash", listed=listed)
    assert (wheels, world.asked, world.requested) == ([], [], [])
    assert "ash is installed from a path" in lacking["ash"]
    wheel = write_wheel(world.book, "ash", "4")
    assert world.gather("ash", listed=[wheel.name, *listed]) == (["ash-4"], {})


@pytest.mark.parametrize(("published", "chosen"), [("ours", ["ash-1"]), ("another", [])])
def test_a_wheel_of_the_installed_version_must_have_its_code(world, published, chosen):
    world.install("ash", RECORD="ash/__init__.py,sha256=ours,5\n")
    record = {"ash-1.dist-info/RECORD": f"ash/__init__.py,sha256={published},5\n"}
    write_wheel(world.index / "ash", "ash", "1", more=record)
    wheels, lacking = world.gather("ash")
    assert (wheels, "is not the published package" in str(lacking)) == (chosen, not chosen)


def test_conda_records_a_path_for_what_is_not_the_authors(world):
    world.install("ash", INSTALLER="conda\n", **{"direct_url.json": '{"url": "file:///work"}'})
    world.publish("ash")
    assert world.gather("ash") == (["ash-1"], {})


def test_modules_among_their_sources(world, monkeypatch):
    (world.book / "ash.egg-info").mkdir()
    (world.book / "ash.egg-info/PKG-INFO").write_text("Name: ash\nVersion: 1\n")
    (world.book / "ash.egg-info/top_level.txt").write_text("ash\n")
    for name in ("ash", "elm"):
        (world.book / f"{name}.py").touch()
        world.publish(name)
    monkeypatch.syspath_prepend(world.book)
    wheels, lacking = world.gather("ash", "elm")
    assert (wheels, list(lacking), world.asked) == ([], ["ash", "elm"], [])


def test_a_wheel_without_the_module(world):
    world.install("ash", **{"top_level.txt": "ash\nbark\n"})
    (world.native / "bark.py").touch()
    world.publish("ash")
    assert world.gather("bark") == ([], {"bark": "the browser's ash has no module bark"})


@pytest.mark.parametrize(("spoil", "said"), [("alter", "wrong SHA-256"), ("remove", "404")])
def test_a_bad_file_is_not_kept_and_the_next_build_asks_again(world, spoil, said):
    for name in ("ash", "elm"):
        world.install(name)
    good = (file := world.shelve("ash", "2")).read_bytes()
    world.shelve("elm", "2")
    file.write_bytes(good + b"!") if spoil == "alter" else file.unlink()
    build = lambda: world.gather("ash", "elm")  # noqa: E731
    wheels, lacking = memo(build)
    assert (wheels, said in lacking["ash"]) == (["elm-2"], True)
    assert list(cache_root().rglob(file.name)) == []
    file.write_bytes(good)
    assert memo(build) == (["ash-2", "elm-2"], {})


def test_a_silent_distribution_is_waited_for_once(world, monkeypatch):
    for name in ("ash", "elm"):
        world.install(name)
        world.shelve(name, "2")
    monkeypatch.setattr(distribution, "PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(attempts, "REST", 1000)
    with socket.create_server(("127.0.0.1", 0)) as silent, ExitStack() as stack:
        monkeypatch.setenv(distribution.VARIABLE, f"http://127.0.0.1:{silent.getsockname()[1]}")
        said = f"{NO_WHEEL}, and Pyodide's distribution could not be reached"
        for _ in range(2):  # as at two saves under `companion serve`
            assert world.gather("ash", "elm") == ([], {"ash": f"ash {said}", "elm": f"elm {said}"})
        silent.setblocking(False)
        stack.enter_context(silent.accept()[0])
        with pytest.raises(BlockingIOError):
            silent.accept()


def test_the_address_may_be_a_folder(world, monkeypatch):
    world.install("ash")
    world.shelve("ash", "2")
    monkeypatch.setenv(distribution.VARIABLE, str(world.shelf))
    with pytest.raises(Problem, match=r"COMPANION_PYODIDE_URL is .* no address"):
        world.gather("ash")
    monkeypatch.setenv(distribution.VARIABLE, world.shelf.as_uri())
    assert world.gather("ash") == (["ash-2"], {})


def test_pip_tells_a_failing_index_from_one_without_a_wheel(served):
    for name in ("ash", "elm"):
        served.install(name)
    served.publish("ash")
    build = lambda: served.gather("ash", "elm")  # noqa: E731
    served.status = HTTPStatus.SERVICE_UNAVAILABLE
    said = "could not be downloaded, as the package index could not be reached"
    assert memo(build) == ([], {"ash": f"ash {said}", "elm": f"elm {said}"})
    served.status = None
    assert memo(build) == build() == (["ash-1"], {"elm": f"elm {NO_WHEEL}"})
    assert served.asked == ["ash==1", "ash==1", "elm==1"]


def test_no_network_at_all(served, monkeypatch):
    for name in ("ash", "elm"):
        served.install(name)
        served.shelve(name, "2")
    monkeypatch.setenv("PIP_INDEX_URL", CLOSED)
    monkeypatch.setenv(distribution.VARIABLE, CLOSED)
    wheels, lacking = served.gather("ash", "elm", listed=["elm"])
    assert (wheels, lacking["ash"].count("could not be reached"), len(served.asked)) == ([], 2, 1)


def test_a_local_webassembly_wheel(world):
    world.install("ash")
    files = package_files("ash", "1")
    wheel = write_zip(world.book / f"ash-1-cp314-cp314-{index.PLATFORM}.whl", files)
    assert world.gather("ash", listed=[wheel.name]) == (["ash-1"], {})


@pytest.mark.parametrize(
    ("listed", "complaint"),
    [
        ("not-installed", 'pip install "not-installed"'),
        ("two words", "names no package"),
        (f"ash @ {CLOSED}ash.zip", "has an address"),
        ("gone.whl", "there is no wheel 'gone.whl'"),
        ("ash-1-cp311-cp311-linux_x86_64.whl", "the browser cannot run"),
    ],
)
def test_a_mistake_in_the_list(book, listed, complaint):
    write_zip(book.root / "ash-1-cp311-cp311-linux_x86_64.whl", package_files("ash", "1"))
    book.edit("book.toml", "\n\n", f'\npackages = ["{listed}"]\n')
    status, message = book.build()
    assert (status, "book.toml:2: " in message, complaint in message) == (2, True, True), message
