"""Three real applications of one shop, and how a user would paste Pragmascope's advice into each."""

import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[2] / "build"
RIVALS = BUILD / "rivals"
WORKERS = 4
CONNECTIONS = 8


@dataclass(frozen=True)
class Served:
    """What the clients got. The rate counts only requests that succeeded."""

    rate: float
    failed_share: float


class Application:
    """A copy of an application in a folder of its own, with a fresh database."""

    title: str
    source: str
    stack: str

    def __init__(self, folder: Path, database: Path) -> None:
        self.folder = folder
        self.variables = dict(os.environ)
        self.port = 0
        shutil.copytree(HERE / self.source, folder)
        self.database = Path(shutil.copy(database, folder / "shop.db"))

    def command(self) -> list[str]:
        raise NotImplementedError

    def paste(self, snippet: str, migration: str) -> None:
        raise NotImplementedError

    def allow_recording(self) -> None:
        """Only an application with SQLite linked in needs anything."""

    def execute(self, sql: str) -> None:
        with closing(sqlite3.connect(self.database)) as connection:
            connection.executescript(sql)

    def run(self, *command: str) -> None:
        subprocess.run(command, cwd=self.folder, env=self.variables, check=True, stdout=subprocess.DEVNULL)

    @contextmanager
    def serving(self, wrapper: Sequence[str] = ()) -> Iterator[None]:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        with open(self.folder / "server.log", "ab") as log:
            server = subprocess.Popen([*wrapper, *self.command()], cwd=self.folder, env=self.variables, stdout=log,
                                      stderr=log, start_new_session=True)
        try:
            self.wait_until_ready(server)
            yield
        finally:
            if server.poll() is None:
                os.killpg(server.pid, signal.SIGTERM)
            server.wait(60)

    def wait_until_ready(self, server: subprocess.Popen[bytes]) -> None:
        deadline = time.monotonic() + 60
        while server.poll() is None and time.monotonic() < deadline:
            try:
                urllib.request.build_opener(urllib.request.ProxyHandler({})).open(self.address() + "item/1").close()
                time.sleep(1)  # The other workers are still starting.
                return
            except (urllib.error.URLError, ConnectionError):
                time.sleep(0.2)
        raise RuntimeError(f"{self.title} did not start: {(self.folder / 'server.log').read_text()[-2000:]}")

    def address(self) -> str:
        return f"http://127.0.0.1:{self.port}/"

    def load(self, seconds: int) -> Served:
        printed = subprocess.run(["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "--timeout", "30s", "-s",
                                  HERE / "load.lua", self.address()], check=True, capture_output=True, text=True)
        requests, failed, microseconds = map(int, printed.stdout.split("counts ")[1].split())
        return Served((requests - failed) / microseconds * 1e6, failed / max(requests, 1))


class Django(Application):
    title, source, stack = "Django under Gunicorn", "django", "django"
    programs = RIVALS / "django" / "bin"

    def __init__(self, folder: Path, database: Path) -> None:
        super().__init__(folder, database)
        self.variables |= {"DJANGO_SETTINGS_MODULE": "settings", "PYTHONPATH": str(folder)}

    def command(self) -> list[str]:
        return [str(self.programs / "gunicorn"), f"--workers={WORKERS}", f"--bind=127.0.0.1:{self.port}",
                "django.core.wsgi:get_wsgi_application()"]

    def paste(self, snippet: str, migration: str) -> None:
        with open(self.folder / "settings.py", "a", encoding="utf-8") as settings:
            settings.write(snippet)
        if migration:
            self.run(str(self.programs / "django-admin"), "makemigrations", "shop", "--empty", "--name", "tune")
            file = self.folder / "shop" / "migrations" / "0001_tune.py"
            file.write_text(file.read_text().split("    operations = ")[0] + migration)
            self.run(str(self.programs / "django-admin"), "migrate")


class Rails(Application):
    title, source, stack = "Rails under Puma", "rails", "rails"

    def __init__(self, folder: Path, database: Path) -> None:
        super().__init__(folder, database)
        self.variables["RAILS_ENV"] = "production"

    def command(self) -> list[str]:
        return ["puma", f"--workers={WORKERS}", "--threads=1:1", "--preload", f"--bind=tcp://127.0.0.1:{self.port}"]

    def paste(self, snippet: str, migration: str) -> None:
        (self.folder / "config" / "initializers").mkdir()
        (self.folder / "config" / "initializers" / "sqlite.rb").write_text(snippet)
        if migration:
            (self.folder / "tune.rb").write_text(f"class TuneSqlite < ActiveRecord::Migration[6.1]\n{migration}end\n")
            self.run("ruby", "-r./config/application", "-r./tune", "-e", "TuneSqlite.migrate(:up)")


class Node(Application):
    title, source, stack = "Node with better-sqlite3", "node", "better-sqlite3"

    def __init__(self, folder: Path, database: Path) -> None:
        super().__init__(folder, database)
        self.variables["NODE_PATH"] = str(RIVALS / "node_modules")

    def command(self) -> list[str]:
        return ["node", "server.js", str(self.port)]

    def allow_recording(self) -> None:
        self.variables["SHOP_RECORDER"] = str(BUILD / "bin" / "pragmascope-record.so")

    def paste(self, snippet: str, migration: str) -> None:
        file = self.folder / "server.js"
        if "tuneSqlite" in snippet:
            file.write_text(snippet + file.read_text().replace('new Database("shop.db")',
                                                               'tuneSqlite(new Database("shop.db"))'))
        self.execute(migration)
