"""Tables of labelled rows, read from files as people have them.

Bytes become rows of text (``formats``), the rows become named columns
(``layout``), and the columns become features and labels (``features``, ``labels``).
"""

from .choices import Choices
from .messages import TableError
from .reading import Reading, parse_table, read_table

__all__ = ["Choices", "Reading", "TableError", "parse_table", "read_table"]
