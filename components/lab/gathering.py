"""The tables that ``vfnn reproduce`` runs on, with a line for everything that was left out."""

from collections import Counter
from pathlib import Path

from vfnn_core.experiments.data import Table
from vfnn_core.experiments.sources import BUNDLED, OPENML_IDS, bundled, from_openml
from vfnn_core.tables import Choices, parse_table
from vfnn_core.tables.formats import ENDINGS
from vfnn_core.tables.preparation import Preparation

_ENDINGS = (*ENDINGS, ".gz", ".zip")


def gather(folder: Path | None, openml: bool) -> tuple[dict[str, Table], list[str]]:
    """By name, and the notes. The bundled tables serve when no others are asked for."""
    tables, notes = _read_folder(folder) if folder else ([], [])
    if openml:
        tables += [_download(name, {table.shape.name for table in tables}) for name in OPENML_IDS]
    tables = tables or list(map(bundled, BUNDLED))
    captions = [f"{table.shape.caption}." for table in tables]
    return {table.shape.name: table for table in tables}, captions + notes


def _read_folder(folder: Path) -> tuple[list[Table], list[str]]:
    if not folder.is_dir():
        raise ValueError(f"--data-dir must be a folder, and {folder} is not one.")
    files = sorted(path for path in folder.iterdir() if path.is_file() and path.name[0] != ".")
    candidates = [path for path in files if path.suffix.lower() in _ENDINGS]
    stems = Counter(path.stem for path in candidates)
    tables, notes = [], []
    for path in candidates:
        name = path.stem if stems[path.stem] == 1 else path.name
        try:
            read = parse_table(path.read_bytes(), Choices(encode_text=True, keep_gaps=True))
            encode = Preparation.fit(read.columns)
            tables.append(Table.of(name, encode(read.columns), read.y, encode.indicators))
            notes += [f"{name}: {note}" for note in read.notes]
        except (ValueError, OSError) as error:
            notes.append(f"{path.name} was left out: {error}")
    if others := [path.name for path in files if path not in candidates]:
        notes.append(f"Left out, because of their file extension: {', '.join(others)}.")
    if not tables:
        problem = f"{folder} has no table that can be used ({', '.join(_ENDINGS)})."
        raise ValueError("\n".join([problem, *notes]))
    return tables, notes


def _download(name: str, taken: set[str]) -> Table:
    try:
        table = from_openml(name)
    except (OSError, ValueError) as error:
        raise ValueError(
            f"Cannot download {name} from OpenML: {error}. Without --openml no network is needed."
        ) from None
    unique = f"{name} (OpenML)" if name in taken else name
    return table._replace(shape=table.shape._replace(name=unique))
