"""The one table of settings. It drives the controls, the link and the server's validation."""

from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, ValidationInfo, create_model, field_validator, model_validator

from vfnn_core.datasets import ALL_DATASETS
from vfnn_core.tables import limits

from .own_data import MAX_CLASSES, MAX_POINTS, OwnData
from .wire import Strict

MAX_EPOCH = 20_000
MAX_BATCHES = 20
USUAL_RATES = {"gd": 0.5, "momentum": 0.1, "adam": 0.03}
MAX_REQUEST_BYTES = limits.MAX_BYTES


@dataclass(frozen=True)
class Setting:
    name: str
    """The key in links and requests."""
    label: str
    help: str
    effect: Literal["data", "model", "live", "clock"]
    """New data or a new model starts the run again; a live setting takes effect mid-run."""
    default: float | str | None
    type: Literal["int", "float", "choice"] = "int"
    symbol: str = ""
    low: float = 0
    high: float = 0
    or_zero: bool = False
    """Exactly 0 is allowed, below ``low``."""
    stops: tuple[float, ...] = ()
    """The positions of a slider. A link may give any value in the range."""
    sweep: tuple[float, ...] = ()
    """The values that a sweep trains."""
    choices: tuple[tuple[str, str], ...] = ()
    """Each value with its label."""
    models: tuple[str, ...] = ()
    """The models that it matters to; none means all."""
    blank: str = ""
    """What None means, where it is allowed."""

    @property
    def expected(self) -> str:
        if self.type == "choice":
            return "one of " + ", ".join(value for value, _ in self.choices)
        noun = "a whole number" if self.type == "int" else "a number"
        low, high = (f"{bound:f}".rstrip("0").rstrip(".") for bound in (self.low, self.high))
        return f"{'0 or ' if self.or_zero else ''}{noun} from {low} to {high}"

    def check(self, value: Any) -> Any:
        if self.type == "choice":
            allowed = value in dict(self.choices)
        else:
            allowed = value is None or self.low <= value <= self.high
        if not (allowed or (self.or_zero and value == 0)):
            raise ValueError(f"must be {self.expected}")
        return value

    @property
    def annotation(self) -> Any:
        kind = {"int": int, "float": float, "choice": str}[self.type]
        return Annotated[kind | None if self.blank else kind, AfterValidator(self.check)]

    def for_browser(self) -> dict[str, Any]:
        return asdict(self) | {"expected": self.expected}


def _log_stops(low: float, high: float) -> tuple[float, ...]:
    values = (float(f"{digit}e{power}") for power in range(-5, 4) for digit in (1, 2, 3, 5))
    return tuple(value for value in values if low <= value <= high)


_FIELD = ("vfnn",)
_DESCENDING = ("vfnn", "logistic", "polynomial", "mlp")

# fmt: off
_TABLE = (
    Setting(
        "dataset", "Data", "The points to separate.", "data", "moons", "choice",
        choices=tuple((name, name) for name in (*ALL_DATASETS, "own")),
    ),
    Setting(
        "model", "Model", "A vector field, or one of the models that came before.", "model",
        "vfnn", "choice", choices=(
            ("vfnn", "Vector field"), ("perceptron", "Perceptron"), ("logistic", "Logistic unit"),
            ("polynomial", "Polynomial"), ("mlp", "Multilayer perceptron"),
        ),
    ),
    Setting(
        "degree", "Degree", "The highest power among the features.", "model", 3,
        low=1, high=10, stops=tuple(range(1, 11)), models=("polynomial",),
    ),
    Setting(
        "layers", "Hidden layers", "How many layers lie between input and output.", "model", 2,
        low=1, high=4, stops=(1, 2, 3, 4), models=("mlp",),
    ),
    Setting(
        "width", "Units", "How many neurons each hidden layer has.", "model", 6,
        low=1, high=32, stops=(1, 2, 3, 4, 6, 8, 12, 16, 24, 32), models=("mlp",),
    ),
    Setting(
        "activation", "Activation", "The bend in each hidden neuron.", "model", "tanh", "choice",
        choices=(("tanh", "tanh"), ("sigmoid", "sigmoid"), ("relu", "ReLU"), ("linear", "linear")),
        models=("mlp",),
    ),
    Setting(
        "gaussians", "Gaussians", "How many local pushes add up to the field.", "model", 16,
        symbol="S", low=1, high=128, stops=(1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128),
        sweep=(1, 2, 4, 8, 12, 16, 24, 32, 64), models=_FIELD,
    ),
    Setting(
        "l2", "Penalty", "The price of long vectors or large weights. More is gentler.", "live",
        0.0, "float", symbol="λ", low=1e-5, high=0.1, or_zero=True,
        stops=(0, *_log_stops(1e-5, 0.1)), models=_DESCENDING,
        sweep=(0, 1e-5, 1e-4, 5e-4, 1e-3, 5e-3, 0.01, 0.05, 0.1),
    ),
    Setting(
        "lr", "Learning rate", "How far each update moves the parameters.", "live", 0.5, "float",
        symbol="η", low=0.001, high=10, stops=_log_stops(0.001, 10),
        sweep=(0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10),
    ),
    Setting(
        "steps", "Steps", "How many hops carry each point along the field.", "model", 4,
        symbol="N", low=1, high=16, stops=tuple(range(1, 17)),
        sweep=(1, 2, 3, 4, 5, 6, 8, 12, 16), models=_FIELD,
    ),
    Setting(
        "samples", "Points", "Training points. Another 500 are held out.", "data", 400,
        low=10, high=MAX_POINTS,
    ),
    Setting(
        "noise", "Noise", "Scatter around the ideal shape.", "data", None, "float",
        low=0, high=1, blank="usual",
    ),
    Setting(
        "seed", "Seed", "Fixes the points, the starting weights and the batch order.", "data", 0,
        low=0, high=2**32 - 1,
    ),
    Setting(
        "classes", "Classes", "The pinwheel's arms. The other sets have their own number.", "data",
        5, low=3, high=MAX_CLASSES,
    ),
    Setting(
        "integrator", "Integrator", "RK4 looks at the field four times in each step.", "model",
        "euler", "choice", choices=(("euler", "Euler"), ("rk4", "RK4")), models=_FIELD,
    ),
    Setting(
        "h", "Step size", "How much of the field one step takes.", "model", None, "float",
        symbol="h", low=0.01, high=4, blank="1/N", models=_FIELD,
    ),
    Setting(
        "gamma", "Narrowness", "A larger γ gives narrower gaussians.", "model", 1.0, "float",
        symbol="γ", low=0.05, high=20, models=_FIELD,
    ),
    Setting(
        "extra", "Extra dimensions", "With one, the field can lift points out of the plane.",
        "model", 0, low=0, high=1, stops=(0, 1), models=_FIELD,
    ),
    Setting(
        "optimizer", "Optimiser", "How the gradient becomes an update.", "model", "gd", "choice",
        choices=(("gd", "Gradient descent"), ("momentum", "Momentum"), ("adam", "Adam")),
        models=_DESCENDING,
    ),
    Setting(
        "batch", "Batch size", f"Points per update, in at most {MAX_BATCHES} batches.", "model",
        None, low=1, high=MAX_POINTS, blank="all", models=_DESCENDING,
    ),
    Setting(
        "speed", "Speed", "Epochs a second. An epoch is one pass over the points.", "clock", 60,
        low=1, high=2000, stops=(1, 2, 5, 10, 20, 30, 60, 120, 250, 500, 1000, 2000),
    ),
    Setting(
        "stop", "Last epoch", "Training rests here, until you press Play again.", "clock", 1000,
        low=1, high=MAX_EPOCH,
    ),
)
# fmt: on
SETTINGS = {setting.name: setting for setting in _TABLE}


class _Rules(Strict):
    own: OwnData | None = None
    """The points of the data set "own". They are too many for a link."""

    @model_validator(mode="after")
    def _own_points_are_there(self) -> Self:
        if (dict(self)["dataset"] == "own") != (self.own is not None):
            raise ValueError("own must be given when dataset is own, and only then")
        return self

    @field_validator("batch", check_fields=False)
    @classmethod
    def _few_batches(cls, batch: int | None, info: ValidationInfo) -> int | None:
        own = info.data.get("own")
        samples = own.training if own else info.data.get("samples", 0)
        if batch is not None and batch * MAX_BATCHES < samples:
            raise ValueError(
                f"must be at least {-(-samples // MAX_BATCHES)} for {samples} points, "
                f"as an epoch has at most {MAX_BATCHES} batches"
            )
        return batch


_FIELDS: dict[str, Any] = {row.name: (row.annotation, row.default) for row in _TABLE}
Settings: Any = create_model("Settings", __base__=_Rules, **_FIELDS)
"""A value for every row of the table."""
