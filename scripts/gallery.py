"""Trains each preset to its end, and stores what the gallery paints: ``make gallery``."""

import json
import math
from typing import Any

from components.api.messages import TrainRequest
from components.api.settings import Settings
from components.api.training import train_chunk
from components.api.wire import decode, encode
from components.page.presets import PRESETS

from .harness import ROOT

PATH = ROOT / "assets" / "gallery" / "ends.mjs"
HEADING = "/** Where each preset's runs end. `make gallery` writes this file. */\nexport default "
POINTS, SAMPLES = 120, 500


def end_of(settings: Settings) -> dict[str, Any]:
    """The last parameters, and some of the training points."""
    request = TrainRequest(
        settings=settings, until=settings.stop, every=settings.stop, with_data=True
    )
    reply = train_chunk(request, math.inf)
    data, state = reply["data"], decode(reply["frames"][-1]["state"])
    count = min(POINTS, data["training"])
    points = encode(decode(data["points"])[: 2 * count])
    few: dict[str, Any] = {"points": points, "training": count}
    if "targets" in data:
        few |= {
            "targets": encode(decode(data["targets"])[:count]),
            "truth": data["truth"] | {"points": ""},
        }
    else:
        if "starts" in data:
            few |= {"starts": encode(decode(data["starts"])[: 2 * SAMPLES]), "pairs": ["", ""]}
        few |= {"labels": data["labels"][:count], "flipped": {}}
    whole = "split" in data["shape"]
    return {"data": data | few, "state": encode(state if whole else state[: data["parameters"]])}


def main() -> None:
    lines = []
    for name, preset in PRESETS.items():
        runs = [end_of(Settings(**run["settings"])) for run in preset["opened"]["runs"]]
        stored = json.dumps({"link": preset["link"], "runs": runs}, separators=(",", ":"))
        lines.append(f'"{name}":{stored}')
    PATH.write_text(HEADING + "{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
