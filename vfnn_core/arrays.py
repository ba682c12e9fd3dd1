"""Array types shared by the core."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]
"""float32 or float64; one computation never mixes the two."""

Labels = NDArray[np.integer[Any]]
"""Class indices, from 0."""

Targets = NDArray[Any]
"""What a task wants for each row, such as its label."""

Loss = Callable[[Floats], tuple[float, Floats]]
"""From a model's outputs, (outputs, m), to the mean loss and its gradient with respect to them."""
