import os
import subprocess
import sys

from tests.support.reader import ROOT


def test_an_installed_copy_builds_the_same_pages(book, tmp_path):
    book.build()
    install = ["pip", "install", "-q", "--no-deps", "--target", tmp_path / "installed", ROOT]
    subprocess.run([sys.executable, "-m", *install], check=True, capture_output=True)
    script = "import companion as c; assert 'installed' in c.__file__; import companion.__main__"
    subprocess.run(
        [sys.executable, "-c", script, "build", book.root],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "installed")},
        check=True,
    )
    page = "one/sum/index.html"
    assert (tmp_path / "site" / page).read_bytes() == (book.out / page).read_bytes()
