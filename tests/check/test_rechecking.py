"""A second check reuses the book's values, but never ones that could have changed."""

import sys

import pytest

from companion.check import checker

TEXT = "They add up to 10."


def test_only_an_edit_of_the_book_computes_its_values_again(proofreader, monkeypatch):
    loads, load = [], checker.load_book
    monkeypatch.setattr(checker, "load_book", lambda root: loads.append(root) or load(root))
    assert proofreader.verdicts(TEXT) == ["ok"]
    assert (proofreader.verdicts("They add up to 11."), len(loads)) == (["wrong"], 1)
    proofreader.book.edit("illustration.py", "total=total", "total=total + 1")
    assert (proofreader.verdicts(TEXT), len(loads)) == (["wrong"], 2)


@pytest.mark.parametrize("source", ["int(np.loadtxt({!r}))", "__import__('outside').VALUE"])
def test_what_lies_outside_the_book_is_read_every_time(proofreader, tmp_path, monkeypatch, source):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    extra = source.format(str(tmp_path / "value.txt"))
    proofreader.book.edit("illustration.py", "total=total", f"total=total + {extra}")
    for value, verdict in enumerate(["ok", "wrong"]):
        (tmp_path / "value.txt").write_text(str(value))
        (tmp_path / "outside.py").write_text(f"VALUE = {value}")
        assert proofreader.verdicts(TEXT) == [verdict]
        sys.modules.pop("outside", None)


def test_no_cache_is_needed(proofreader, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("COMPANION_CACHE", str(tmp_path / "file" / "cache"))
    assert proofreader.verdicts(TEXT) == ["ok"]
