"""Where the app's files are."""

from pathlib import Path

# A wheel renames both folders; see pyproject.toml.
_HERE = Path(__file__).parent
ASSETS = _HERE.with_name("assets" if _HERE.name == "components" else "vfnn_assets")
