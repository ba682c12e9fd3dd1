"""Array types shared by the core."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]
"""float32 or float64; one computation never mixes the two."""

Labels = NDArray[np.integer[Any]]
"""Class indices, from 0."""
