"""Where the project's C++ lives."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE_FOLDERS = ("app", "core", "tests", "ui")


def cpp_files_in(path: Path) -> list[Path]:
    """The sources and headers that are `path` or lie under it."""
    candidates = path.rglob("*") if path.is_dir() else [path]
    return sorted(file for file in candidates if file.suffix in (".cpp", ".h"))


def all_cpp_files() -> list[Path]:
    return [file for folder in SOURCE_FOLDERS for file in cpp_files_in(ROOT / folder)]


def name_of(file: Path) -> str:
    """As includes and messages spell it: "core/driver/run.h"."""
    return file.relative_to(ROOT).as_posix()
