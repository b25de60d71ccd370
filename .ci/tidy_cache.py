"""Remembers what clang-tidy has passed, by everything that its verdict depends on."""

import hashlib
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from compile_commands import CompileCommand
from sources import ROOT

CLANG = "clang++-22"
FOLDER = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "pragmascope-dev" / "tidy-passed"


@dataclass(frozen=True)
class Fingerprint:
    digest: str | None  # None for a file that cannot be preprocessed. clang-tidy will say why.
    size: int  # Of the file with all that it includes: a fair guess at how long it takes to lint.

    def has_passed(self) -> bool:
        return self.digest is not None and (FOLDER / self.digest).exists()

    def record_pass(self) -> None:
        if self.digest is not None:
            FOLDER.mkdir(parents=True, exist_ok=True)
            (FOLDER / self.digest).touch()


def configurations_of(file: Path) -> list[bytes]:
    candidates = (folder / ".clang-tidy" for folder in file.parents if folder.is_relative_to(ROOT))
    return [candidate.read_bytes() for candidate in candidates if candidate.exists()]


def fingerprint_of(command: CompileCommand, tool_version: bytes) -> Fingerprint:
    # -frewrite-includes pastes the headers in and changes nothing else, so macros and NOLINT comments count.
    preprocessed = subprocess.run(
        [CLANG, *command.flags, "-E", "-frewrite-includes", str(command.file)],
        cwd=command.folder,
        capture_output=True,
        check=False,
    )
    if preprocessed.returncode != 0:
        return Fingerprint(None, 0)
    digest = hashlib.sha256()
    for part in (tool_version, *configurations_of(command.file), *map(os.fsencode, command.flags), preprocessed.stdout):
        # Without the checkout's path, so that every clone shares the cache.
        digest.update(part.replace(bytes(ROOT), b"<root>") + b"\0")
    return Fingerprint(digest.hexdigest(), len(preprocessed.stdout))
