"""Prints ``requirements.txt``: what pyproject.toml needs, at the versions now installed."""

import tomllib
from importlib.metadata import distribution

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from .harness import ROOT


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    waiting = [*project["dependencies"], *project["optional-dependencies"]["deploy"]]
    pins: dict[str, str] = {}
    while waiting:
        requirement = Requirement(waiting.pop(0))
        name, marker = canonicalize_name(requirement.name), requirement.marker
        if name not in pins and (marker is None or marker.evaluate({"extra": ""})):
            installed = distribution(name)
            pins[name] = f"{name}=={installed.version}" + (f"; {marker}" if marker else "")
            waiting += installed.requires or []
    print("# Made by `python -m scripts.pin` from pyproject.toml.")
    print(*sorted(pins.values()), sep="\n")


if __name__ == "__main__":
    main()
