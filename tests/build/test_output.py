"""A build touches only what a build wrote."""

import errno
import json
import shutil
import socket
from pathlib import Path

import pytest

from companion.output import MANIFEST
from tests.support.books import FILES


@pytest.mark.parametrize("name", ["thesis.tex", "index.html", ".git/HEAD", MANIFEST])
def test_a_folder_that_we_did_not_write_is_refused(book, name):
    (book.out / name).parent.mkdir(parents=True)
    (book.out / name).write_text("mine")
    status, complaint = book.build()
    assert status == 2
    assert "companion did not write it" in complaint
    assert book.site_files() == {book.out / name: b"mine"}


def test_a_rebuild_removes_our_old_pages_and_keeps_the_authors_files(book):
    book.build()
    (book.out / "CNAME").write_text("mine")
    book.path("slide.md").parent.rename(book.root / "chapters/one/renamed")
    assert book.build()[0] == 0
    assert (book.out / "one/renamed/index.html").exists()
    assert not (book.out / "one/sum").exists()
    assert (book.out / "CNAME").read_text() == "mine"


def test_a_new_page_does_not_overwrite_the_authors_file(book):
    book.build()
    (book.out / "one/renamed").mkdir()
    (book.out / "one/renamed/index.html").write_text("mine")
    before = book.site_files()
    book.path("slide.md").parent.rename(book.root / "chapters/one/renamed")
    assert "is in the way" in book.build()[1]
    assert book.site_files() == before


def test_a_manifest_cannot_claim_files_outside_the_site(book):
    book.build()
    (book.out / MANIFEST).write_text(json.dumps({"files": ["../my book/chapters/book.toml"]}))
    assert book.build()[0] == 2
    assert book.path("book.toml").exists()


def test_a_full_disk_leaves_the_last_good_site(book, monkeypatch):
    book.build()
    good, write = book.site_files(), Path.write_bytes

    def write_until_full(path, data):
        if b">Other" in data and path.is_relative_to(book.out):
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", write_until_full)
    book.edit("slide.md", "# Triangular", "# Other")
    status, said = book.build()
    assert status == 2
    assert f"error: cannot write to {book.out}: No space left on device\n  Free some space" in said
    assert book.site_files() == good


def test_two_builds_are_identical(book):
    book.build()
    first = book.site_files()
    shutil.rmtree(book.out)
    book.build()
    assert book.site_files() == first


def test_titles_and_labels_stay_text(book):
    book.edit("book.toml", "Sums", "<script>")
    book.edit("slide.md", "Triangular", "</title><script>")
    book.edit("illustration.py", "Terms", "</script><script>")
    assert book.build()[0] == 0
    pages = [data for path, data in book.site_files().items() if path.suffix == ".html"]
    assert len(pages) == 7
    assert not any(b"<script>" in page for page in pages)


def test_a_link_out_of_the_book_is_not_published(book, tmp_path):
    (tmp_path / "private.md").write_text(FILES["slide.md"][1])
    book.path("slide.md").unlink()
    book.path("slide.md").symlink_to(tmp_path / "private.md")
    assert "outside the book" in book.build()[1]


def test_a_port_in_use(book):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, complaint = book.run("serve", book.root, "--port", taken.getsockname()[1])
    assert status == 2
    assert "Pick another with --port" in complaint
