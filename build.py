"""Builds this repository's own book: `companion build` from any working folder."""

import sys
from pathlib import Path

from companion.commands.cli import main

if __name__ == "__main__":
    root = Path(__file__).parent
    sys.exit(main(["build", str(root), "--out", str(root / "site"), *sys.argv[1:]]))
