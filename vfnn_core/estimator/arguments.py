"""The estimators' arguments, each with its default and its rule."""

from dataclasses import KW_ONLY, dataclass

import numpy as np

from ..arguments import NUMBER, POSITIVE, SEED, SHARE, SWITCH, Rule, argument, one_of, whole
from ..model.elements import FIELDS
from ..model.integrators import INTEGRATORS
from ..training.optimizers import MOMENTUM, OPTIMIZERS
from ..training.regularizers import STRENGTHS_DOC, Strengths
from ..training.schedules import SCHEDULES
from .file import MOST_STEPS

STEPS = Rule(
    f"a whole number from 1 to {MOST_STEPS:,}", lambda v: whole(1).allows(v) and v <= MOST_STEPS
)
_FRACTION = Rule("a number between 0 and 1", lambda v: SHARE.allows(v) and v > 0)


@dataclass(eq=False, repr=False)
class Arguments(Strengths):
    n_gaussians: int = argument(64, whole(1))
    _: KW_ONLY
    n_steps: int = argument(1, STEPS)
    gamma: float | str = argument("scale", POSITIVE, one_of("scale"))
    early_stopping: bool = argument(False, SWITCH)
    validation_fraction: float = argument(0.1, _FRACTION)
    n_iter_no_change: int = argument(10, whole(1))
    learning_rate: float | str = argument("auto", POSITIVE, one_of("auto"))
    max_epochs: int = argument(500, whole(0))
    batch_size: int | None = argument(None, whole(1), one_of(None))
    optimizer: str = argument("gd", one_of(*OPTIMIZERS))
    momentum: float = argument(MOMENTUM, SHARE)
    schedule: str = argument("constant", one_of(*SCHEDULES))
    decay: int = argument(500, whole(1))
    integrator: str = argument("euler", one_of(*INTEGRATORS))
    n_knots: int = argument(1, whole(1))
    max_change: float | None = argument(None, NUMBER, one_of(None))
    start: str = argument("auto", one_of("auto", "playground"))
    random_state: int | np.random.RandomState | None = argument(None, *SEED)
    verbose: bool = argument(False, SWITCH)


@dataclass(kw_only=True, eq=False, repr=False)
class PredictorArguments(Arguments):
    """A generator has none of these."""

    step_size: float | None = argument(None, POSITIVE, one_of(None))
    elements: str = argument("push", one_of(*FIELDS))
    extra_dims: int = argument(0, whole(0))
    init_scale: float | str = argument("auto", NUMBER, one_of("auto"))
    merge_duplicates: bool = argument(False, SWITCH)


ARGUMENTS_DOC = f"""\
    n_gaussians : int
        S, the number of gaussians that add up to the field.
    n_steps : int
        N, the number of steps along the field.
    step_size : float or None
        h. None is 1/N.
    gamma : float or "scale"
        γ in exp(−γ‖x − μ‖²). "scale" is 2 over the sum of the columns' variances.
{STRENGTHS_DOC}
    early_stopping : bool
        Set ``validation_fraction`` of the rows aside, stop once their loss has not fallen for
        ``n_iter_no_change`` epochs, and keep the epoch at which it was lowest.
    validation_fraction : float
    n_iter_no_change : int
    learning_rate : float or "auto"
        "auto" follows the data's size and spread, so that its unit does not matter.
    max_epochs : int
        ``fit`` runs exactly this many epochs, unless it stops early.
    batch_size : int or None
        None takes all rows for each update.
    optimizer : {"gd", "momentum", "adam", "adamw"}
        With "adamw", ``l2`` shrinks the vectors directly, like PyTorch's ``weight_decay=2 * l2``.
    momentum : float
        β, for every optimiser but "gd". It is Adam's β₁.
    schedule : {"constant", "step", "cosine"}
        How the learning rate falls to a hundredth: in two steps of a tenth, or along a cosine.
    decay : int
        The epoch at which it gets there.
    integrator : {"euler", "rk4", "crank-nicolson"}
        The last is implicit. ``fit`` warns if its steps are too long to be solved.
    elements : {"push", "source", "vortex", "all"}
        What each gaussian does: push along V, spread out at the rate a, turn the first two
        columns at the rate c, or all three.
    n_knots : int
        The vectors are given at this many evenly spaced flow times, and interpolated linearly.
    max_change : float or None
        The most by which a gaussian's vector may differ between neighbouring knots.
    extra_dims : int
        Columns of zeros added to the data, for the field to lift it into.
    init_scale : float or "auto"
        ‖w‖ at the start. "auto" is 1 over the root of the sum of the variances.
    start : {"auto", "playground"}
        "auto" trains about the mean of ``X``, and draws the centres alike from repeated and from
        weighted rows. "playground" takes the origin and the rows as they are, as the page does.
    merge_duplicates : bool
        Train on each distinct row once, with its total weight. Then their order has no effect.
    random_state : int, RandomState or None
        An integer starts as the playground does with that seed.
    verbose : bool
        Show a progress bar."""
