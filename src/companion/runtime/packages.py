"""Decides which further packages the browser can have, with all that they require, and gets them.

Each comes from the first of these that has it: a wheel in the book; the index, at the version
installed here; Pyodide's distribution; and, for what the book lists, the index's newest.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from companion.reads import note_unknown
from companion.runtime import distribution
from companion.runtime.attempts import Attempts, Unavailable
from companion.runtime.index import index_wheel
from companion.runtime.installed import installed, is_importable, is_namesake, packages_with
from companion.runtime.listed import Listed, read_listed
from companion.runtime.wheels import modules_in, requirements_of

ALREADY_THERE = ("numpy", "jinja2", "markupsafe")
NAMESAKE = "is not the published package of that name, and the book lists no wheel of it"


class Wheel(NamedTuple):
    file: Path
    requires: list[str]


class Gathered(NamedTuple):
    """`wheels` has only complete packages, by name. `lacking` has a clause for each imported
    module that the browser cannot have."""

    wheels: dict[str, Wheel]
    lacking: dict[str, str]


def gather(root: Path, listed: Mapping[str, int], imports: Collection[str], file: str) -> Gathered:
    """`listed` gives the line of `file` that names each. `imports` are top-level modules."""
    named = read_listed(root, listed, file)
    search, wheels, lacking = _Search(named), dict[str, Wheel](), dict[str, str]()
    for name, each in named.items():
        search.add(each.requirement, any_version=True)
        if not search.lack(name):
            wheels |= search.wheels_for([name])
    local = {name: modules_in(each.file) for name, each in named.items() if each.file}
    for module in filter(is_importable, sorted(imports)):
        # An editable install may not say which modules it has.
        names = [name for name in local if module in local[name]] or packages_with(module)
        for name in names:
            search.add(Requirement(name), any_version=False)
        if lack := next(filter(None, map(search.lack, names)), ""):
            lacking[module] = lack
        elif not names:
            lacking[module] = f"{module} is a local module, and the book lists no wheel of it"
        elif any(module in modules_in(w.file) for w in search.wheels_for(names).values()):
            wheels |= search.wheels_for(names)
        else:
            lacking[module] = f"the browser's {names[0]} has no module {module}"
    return Gathered(dict(sorted(wheels.items())), lacking)


class _Found(NamedTuple):
    file: Path
    requires: list[Requirement]


class _Search:
    """Has, for each name, its wheel or the reason that there is none."""

    def __init__(self, listed: Mapping[str, Listed]) -> None:
        self._listed, self._attempts = listed, Attempts()
        self._wheels: dict[str, Wheel] = {}
        self._reasons: dict[str, str] = {}
        self._asked: set[tuple[str, frozenset[str]]] = set()

    def add(self, wanted: Requirement, any_version: bool) -> None:
        name = canonicalize_name(wanted.name)
        if name in ALREADY_THERE or name in self._reasons:
            return
        if (asked := (name, frozenset(wanted.extras))) in self._asked:
            return
        self._asked.add(asked)
        if name in self._wheels:  # with other extras
            file, before = self._wheels[name]
            found = _Found(file, _for_extras(file, wanted.extras))
        elif isinstance(result := self._find(name, wanted, any_version), str):
            self._reasons[name] = result
            return
        else:
            found, before = result, []
        names = [canonicalize_name(each.name) for each in found.requires]
        self._wheels[name] = Wheel(found.file, list(dict.fromkeys([*before, *names])))
        for each in found.requires:
            self.add(each, any_version)

    def lack(self, name: str) -> str:
        """Empty if the package is complete."""
        for each in self._closure([name]):
            if reason := self._reasons.get(each):
                return (
                    f"{name} {reason}" if each == name else f"{name} needs {each}, which {reason}"
                )
        return ""

    def wheels_for(self, names: Iterable[str]) -> dict[str, Wheel]:
        return {name: self._wheels[name] for name in self._closure(names) if name in self._wheels}

    def _closure(self, names: Iterable[str]) -> list[str]:
        needed = list(names)
        for name in needed:
            if name in self._wheels:
                needed += [each for each in self._wheels[name].requires if each not in needed]
        return needed

    def _find(self, name: str, wanted: Requirement, any_version: bool) -> _Found | str:
        listed, here = self._listed.get(name), installed(name)
        if listed and listed.file:
            return _Found(listed.file, list(requirements_of(listed.file, wanted.extras)))
        if here and here.is_own:
            return "is installed from a path or a repository, and the book lists no wheel of it"
        specifier = (listed.requirement if listed else wanted).specifier
        version, locked = here.version if here else "", distribution.lock().get(name)
        from_index = partial(self._from_index, name, version, wanted.extras)

        def sources() -> Iterator[Callable[[], _Found | None]]:
            if here and specifier.contains(version, prereleases=True):
                yield partial(from_index, f"=={version}")
            if locked and specifier.contains(locked["version"], prereleases=True):
                yield partial(self._from_distribution, locked, wanted.extras)
            if any_version:
                yield partial(from_index, str(specifier))

        failures, has_none = list[str](), False
        for source in sources():
            try:
                if found := source():
                    return NAMESAKE if here and is_namesake(found.file, here) else found
                has_none = True
            except Unavailable as failure:
                note_unknown()  # so that the next build is not skipped, and asks again
                failures.append(str(failure))
        failed = " and ".join(dict.fromkeys(failures))
        if failed and not has_none:
            return f"could not be downloaded, as {failed}"
        fitting = f" that fits {specifier}" if specifier else ""
        return f"has no wheel for the browser{fitting}" + (failed and f", and {failed}")

    def _from_index(
        self, name: str, version: str, extras: set[str], specifier: str
    ) -> _Found | None:
        file = index_wheel(name, specifier, version, self._attempts)
        return _Found(file, list(requirements_of(file, extras))) if file else None

    def _from_distribution(self, locked: distribution.Locked, extras: set[str]) -> _Found:
        """The lock knows better than the wheel what Pyodide's build of it needs."""
        file = distribution.locked_file(locked, self._attempts)
        return _Found(file, [*map(Requirement, locked["depends"]), *_for_extras(file, extras)])


def _for_extras(file: Path, extras: set[str]) -> list[Requirement]:
    return sorted(set(requirements_of(file, extras)) - set(requirements_of(file)), key=str)
