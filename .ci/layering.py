"""Refuses an include of anything that CMake does not link the file's folder with."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sources import ROOT, SOURCE_FOLDERS, name_of


@dataclass(frozen=True)
class Layer:
    path: str  # A folder, or one file.
    target: str
    public: frozenset[str]  # The CMake targets that it links with, and hands on to whatever links with it.
    private: frozenset[str]


@dataclass(frozen=True)
class Library:
    target: str
    headers: str  # A regular expression for the whole of an include's path.
    heavy: bool = False  # So slow to compile that it must not spread through our headers.


@cache
def layers() -> dict[str, Layer]:
    """By target, as `link_layer` in CMakeLists.txt recorded them."""
    found = {}
    for line in (ROOT / "build" / "layers.txt").read_text(encoding="utf-8").splitlines():
        path, target, *words = line.split(";")
        split = words.index("PRIVATE") if "PRIVATE" in words else len(words)
        found[target] = Layer(path, target, frozenset(words[1:split]), frozenset(words[split + 1 :]))
    return found


@cache
def handed_on_by(target: str) -> frozenset[str]:
    """The target itself, and all that it links with publicly at any depth."""
    public = layers()[target].public if target in layers() else ()
    return frozenset({target}).union(*map(handed_on_by, public))


def usable_in(layer: Layer) -> frozenset[str]:
    return handed_on_by(layer.target).union(*map(handed_on_by, layer.private))


QT_CHARTS = (
    r"QtCharts/.*|Q(Chart\w*|\w*Series|\w*Axis|\w*Legend\w*|(Bar|Box|Candlestick)Set|PieSlice|PolarChart)"
)

# The first that matches an include decides.
LIBRARIES = (
    Library("SQLite::SQLite3", r"sqlite3(ext)?\.h"),
    Library("nlohmann_json::nlohmann_json", r"nlohmann/json_fwd\.hpp"),
    Library("nlohmann_json::nlohmann_json", r"nlohmann/.*", heavy=True),
    Library("PostgreSQL::PostgreSQL", r"libpq-fe\.h"),
    Library("tomlplusplus::tomlplusplus", r"toml\+\+/.*", heavy=True),
    Library("fmt::fmt", r"fmt/.*"),
    Library("CLI11::CLI11", r"CLI/.*", heavy=True),
    Library("QCustomPlotQt6::QCustomPlotQt6", r"qcustomplot\.h", heavy=True),
    Library("Qt6::Charts", QT_CHARTS),
    Library("Boost::headers", r"boost/.*", heavy=True),
    Library("Qt6::Sql", r"QSql\w+"),
    Library("Qt6::Core", r"Q[A-Zt].*|q[a-z_]+\.h"),
)

QT_UMBRELLA = re.compile(
    r"(Qt\w+/)?Qt(Charts|Concurrent|Core|DBus|Gui|Network|OpenGL|PrintSupport|Sql|Svg|SvgWidgets|Test|Widgets)"
)
INCLUDE = re.compile(r'\s*#\s*include\s*(?P<opening>["<])(?P<path>[^">]+)[">]')


def layer_of(name: str) -> Layer | None:
    fitting = (layer for layer in layers().values() if f"{name}/".startswith(f"{layer.path}/"))
    return max(fitting, key=lambda layer: len(layer.path), default=None)


def is_private_header(name: str) -> bool:
    return name.endswith("_p.h")


def objection_to_own_header(name: str, layer: Layer, included: str) -> str | None:
    owner = layer_of(included)
    if owner is None or owner.target not in usable_in(layer):
        return f"{layer.path} is not linked with {owner.target if owner else included}"
    if is_private_header(included) and not (layer == owner and (name.endswith(".cpp") or is_private_header(name))):
        return "a private header is only for the sources and private headers beside it"
    return None


def objection_to_library(name: str, layer: Layer, included: str) -> str | None:
    library = next((library for library in LIBRARIES if re.fullmatch(library.headers, included)), None)
    if library is None:
        return None
    if library.target not in usable_in(layer):
        return f"{layer.path} is not linked with {library.target}"
    if library.heavy and name.endswith(".h") and not is_private_header(name):
        return f"{library.target} is slow to compile, so keep it out of headers"
    return None


def objection_to(name: str, included: str, *, quoted: bool) -> str | None:
    if QT_UMBRELLA.fullmatch(included):
        return "an umbrella header is slow to compile, so include the classes that are used"
    layer = layer_of(name)
    if layer is None:  # A test, which may include anything.
        return None
    # Any other spelling would slip past the table.
    if ".." in included.split("/") or (quoted and (ROOT / name).parent.joinpath(included).exists()):
        return "spell the path from the top of the project"
    if included.split("/")[0] in SOURCE_FOLDERS:
        return objection_to_own_header(name, layer, included)
    return objection_to_library(name, layer, included)


def problems_in(file: Path) -> Iterator[str]:
    name = name_of(file)
    if layer_of(name) is None and not name.startswith("tests/"):
        yield f"{name}: its folder is no library; add it to core/CMakeLists.txt or ui/CMakeLists.txt"
        return
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), start=1):
        include = INCLUDE.match(line)
        if include and (objection := objection_to(name, include["path"], quoted=include["opening"] == '"')):
            yield f"{name}:{number}: {include['path']}: {objection}"


def check(files: list[Path]) -> bool:
    problems = [problem for file in files for problem in problems_in(file)]
    for problem in problems:
        print(problem)
    return not problems
