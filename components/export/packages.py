"""Fetches the engine's packages through pip and npm themselves, so that a user's mirrors work."""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

PINS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_FOR_THE_BROWSER = [
    *("--no-deps", "--only-binary=:all:"),
    *("--platform", PINS["platform"], "--python-version", PINS["python"]),
]


class ExportError(Exception):
    """The message says what is wrong, and what to do."""


def default_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "vfnn"


def fetch(cache: Path) -> list[Path]:
    """Every package, checked. Only those that ``cache`` lacks are downloaded."""
    lacking = [name for name in PINS["files"] if not _is_sound(cache / name)]
    if lacking:
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache) as scratch:
            causes = [_download(each, Path(scratch)) for each in _commands(lacking)]
            for name in lacking:
                if _is_sound(fetched := Path(scratch, name)):
                    fetched.replace(cache / name)
                elif fetched.exists() or (cache / name).exists():
                    causes.append(f"{name} has the wrong checksum.")
        if lacking := [name for name in lacking if not _is_sound(cache / name)]:
            raise ExportError("\n".join([*filter(None, causes), _by_hand(lacking, cache)]))
    return [cache / name for name in PINS["files"]]


def _is_sound(path: Path) -> bool:
    expected = PINS["files"][path.name]
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == expected


def _commands(names: list[str]) -> list[list[str]]:
    """Each leaves its files in the folder that it is run in."""
    wheels = ["==".join(name.split("-")[:2]) for name in names if name.endswith(".whl")]
    tarballs = [name.removesuffix(".tgz").replace("-", "@") for name in names if ".tgz" in name]
    npm, pip = ["npm", "pack", *tarballs], ["pip", "download", *_FOR_THE_BROWSER, *wheels]
    return [npm] * bool(tarballs) + [pip] * bool(wheels)


def _download(command: list[str], folder: Path) -> str:
    """Returns why it failed, if it did. The tools show their own progress."""
    tool, *arguments = command
    if tool == "npm":
        if not (npm := shutil.which("npm")):
            return "npm was not found. It comes with Node.js, and fetches Pyodide."
        start = [npm, "--loglevel=warn", "--fetch-retries=0"]  # or it waits a minute when offline
    elif find_spec("pip"):
        start = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--retries=2"]
    else:
        return "This Python has no pip, which fetches the wheels."
    print(f"Fetching with {tool}…", file=sys.stderr, flush=True)
    done = subprocess.run([*start, *arguments], cwd=folder, stdout=2, check=False)
    return f"{tool} could not fetch its files. Is this machine offline?" if done.returncode else ""


def _by_hand(names: list[str], cache: Path) -> str:
    return "\n".join(
        [
            "The export needs these files:",
            *(f"  {name}" for name in names),
            "Any machine that is online can fetch them:",
            *(f"  {' '.join(command)}" for command in _commands(names)),
            f"Put them in {cache}, or name their folder with --packages.",
        ]
    )
