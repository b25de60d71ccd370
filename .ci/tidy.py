"""Runs clang-tidy on the sources that have not already passed as they are."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import compile_commands
from compile_commands import CompileCommand
from sources import name_of
from tidy_cache import fingerprint_of

CLANG_TIDY = "clang-tidy-22"


def tool_version() -> bytes:
    """Without the line that names this machine's processor."""
    lines = subprocess.run([CLANG_TIDY, "--version"], capture_output=True, check=True).stdout.splitlines()
    return b"".join(line for line in lines if b"version" in line)


def run_clang_tidy(command: CompileCommand) -> bool:
    began = time.monotonic()
    # Without carets the compiler keeps quiet about the warnings that it counted in system headers.
    tidy = subprocess.run(
        [CLANG_TIDY, "--quiet", str(command.file), "--", *command.flags, "-fno-caret-diagnostics"],
        cwd=command.folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    passed = tidy.returncode == 0
    verdict = "passed" if passed else "FAILED"
    print(f"{verdict} {time.monotonic() - began:3.0f} s  {name_of(command.file)}\n{tidy.stdout}", end="")
    return passed


def check_commands(commands: list[CompileCommand], jobs: int) -> bool:
    version = tool_version()
    with ThreadPoolExecutor(jobs) as pool:
        fingerprints = dict(zip(commands, pool.map(lambda command: fingerprint_of(command, version), commands)))
        pending = [command for command in commands if not fingerprints[command].has_passed()]
        # Longest first, so that no core is left alone with a slow file at the end.
        pending.sort(key=lambda command: fingerprints[command].size, reverse=True)
        print(f"clang-tidy: {len(pending)} to check, {len(commands) - len(pending)} unchanged since they passed")

        def check_and_record(command: CompileCommand) -> bool:
            passed = run_clang_tidy(command)
            # A file edited meanwhile may not be the one that passed.
            if passed and fingerprint_of(command, version) == fingerprints[command]:
                fingerprints[command].record_pass()
            return passed

        verdicts = list(pool.map(check_and_record, pending))
    return all(verdicts)


def check(files: list[Path], jobs: int) -> bool:
    """Headers are checked through the sources that include them."""
    known = compile_commands.load()
    sources = [file for file in files if file.suffix == ".cpp"]
    unbuilt = [file for file in sources if file not in known]
    for file in unbuilt:
        print(f"{name_of(file)}: no CMake target builds this file")
    return check_commands([known[file] for file in sources if file in known], jobs) and not unbuilt
