"""Checks the C++ for format, layering and clang-tidy's findings. `./dev lint` builds first and then runs this."""

import argparse
import io
import os
import sys
from pathlib import Path

import formatting
import layering
import tidy
from sources import ROOT, all_cpp_files, cpp_files_in


def files_named_by(argument: str) -> list[Path]:
    path = Path(argument).resolve()
    files = cpp_files_in(path) if path.exists() and path.is_relative_to(ROOT) else []
    if not files:
        raise argparse.ArgumentTypeError(f"{argument} holds none of the project's C++")
    return files


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev lint", description=__doc__)
    parser.add_argument("paths", nargs="*", type=files_named_by, metavar="FILE", help="files or folders; default: all")
    parser.add_argument("--fix", action="store_true", help="format the files first")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, help="how many files to check at once")
    arguments = parser.parse_args()
    files = sorted({file for named in arguments.paths for file in named}) or all_cpp_files()

    # Keeps our lines in order with the tools' when both go to a log.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)
    verdicts = {
        "format": formatting.check(files, fix=arguments.fix),
        "layering": layering.check(files),
        "clang-tidy": tidy.check(files, arguments.jobs),
    }
    print(", ".join(f"{name} {'passed' if passed else 'FAILED'}" for name, passed in verdicts.items()))
    return 0 if all(verdicts.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
