"""How the build compiles each file, put so that Clang accepts it."""

import json
import shlex
from dataclasses import dataclass
from pathlib import Path

from sources import ROOT

DATABASE = ROOT / "build" / "compile_commands.json"

# Without -Werror, a file is linted alike in CI and at home. Qt asks for the last, which only GCC knows.
DROPPED = {"-MD", "-Werror", "-mno-direct-extern-access"}
DROPPED_WITH_VALUE = {"-c", "-o", "-MF", "-MT"}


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
        elif argument not in DROPPED:
            flags.append(argument)
    return (*flags, "-Wno-unknown-warning-option")


def load() -> dict[Path, CompileCommand]:
    commands = (
        CompileCommand(Path(entry["file"]).resolve(), Path(entry["directory"]), clang_flags(entry["command"]))
        for entry in json.loads(DATABASE.read_text(encoding="utf-8"))
    )
    return {command.file: command for command in commands}
