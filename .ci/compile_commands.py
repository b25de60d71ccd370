"""How the build compiles each file, put so that Clang accepts it."""

import json
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from sources import ROOT

DATABASE = ROOT / "build" / "compile_commands.json"

# Without -Werror, a file is linted alike in CI and at home. Qt asks for the last flag, which only GCC knows.
DROPPED = {"-MD", "-Winvalid-pch", "-fpch-preprocess", "-Werror", "-mno-direct-extern-access"}
# Without the precompiled header, the lint also shows that each file includes what it needs.
DROPPED_WITH_VALUE = {"-c", "-o", "-MF", "-MT", "-include"}


@dataclass(frozen=True)
class CompileCommand:
    file: Path
    folder: Path
    flags: tuple[str, ...]  # Without the compiler, its input and its outputs.


def clang_flags(command: str) -> tuple[str, ...]:
    flags = []
    arguments = iter(shlex.split(command)[1:])
    for argument in arguments:
        if argument in DROPPED_WITH_VALUE:
            next(arguments)
        elif argument not in DROPPED and not argument.startswith("--param="):
            flags.append(argument)
    return (*flags, "-Wno-unknown-warning-option")


def sources_in(file: Path) -> list[Path]:
    """The files that a unity batch includes. Any other file stands for itself."""
    if file.parent.name != "Unity":
        return [file.resolve()]
    return [Path(name).resolve() for name in re.findall(r'#include "(.+)"', file.read_text(encoding="utf-8"))]


def load() -> dict[Path, CompileCommand]:
    return {
        source: CompileCommand(source, Path(entry["directory"]), clang_flags(entry["command"]))
        for entry in json.loads(DATABASE.read_text(encoding="utf-8"))
        for source in sources_in(Path(entry["file"]))
    }
