"""Holds the code to .clang-format."""

import subprocess
from pathlib import Path

from sources import ROOT, name_of

CLANG_FORMAT = "clang-format-19"


def check(files: list[Path], *, fix: bool) -> bool:
    mode = ["-i"] if fix else ["--dry-run", "--Werror", "--ferror-limit=3"]
    passed = subprocess.run([CLANG_FORMAT, *mode, *map(name_of, files)], cwd=ROOT, check=False).returncode == 0
    if not passed and not fix:
        print("`./dev lint --fix` formats these files.")
    return passed
