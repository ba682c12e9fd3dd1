"""What a person touches: the page, its routes and the command line. All of it is internal."""

from pathlib import Path

# A wheel renames both folders; see pyproject.toml.
ASSETS = Path(__file__).parents[1] / ("assets" if __name__ == "components" else "vfnn_assets")
