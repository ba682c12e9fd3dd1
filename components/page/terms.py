"""What the symbols and terms on the first screen mean. ``assets/shell/terms.mjs`` shows it."""

from typing import Any

from .elements import attributes

MEANINGS = {
    "epoch": "How far training has gone. In one epoch the model learns once from every point.",
    "flow": "How far the points have travelled: 0 is where they start, and 1 where they land.",
    "hollow": "Points that the model never trains on, kept to test it. Press to hide or show them.",
    "flipped": "A training point that was given the wrong class on purpose.",
    "boundary": "Where the model’s answer changes from one class to another.",
    "folded": "Where space is folded over itself, so that different points land on one spot.",
    "center": "μ (mu) is the spot where a gaussian pushes hardest. Further off, its push fades.",
    "vector": "V is a gaussian’s push at its centre. Its arrow is drawn at half length, to fit.",
    "source": "a is how hard a gaussian pushes away from its centre.",
    "sink": "A source with a negative a: it pulls towards its centre.",
    "vortex": "c is how fast a gaussian turns the points round its centre.",
    "arrow": "K is the sum of all the gaussians’ pushes at a spot: the current there.",
    "flowline": "A line that follows the field’s arrows. The darts drift along it in slow motion.",
    "positive": "This connection raises the next unit when its input rises.",
    "negative": "This connection lowers the next unit when its input rises.",
    "train-loss": "How wrong the model is on the points that it learns from. Training lowers this.",
    "test-loss": "How wrong it is on points that it has never seen. If this rises, it overfits.",
    "train-accuracy": "The share of the points that it learns from that it gets right.",
    "test-accuracy": "The share of unseen points that it gets right. This score counts.",
}


def term(name: str) -> dict[str, Any]:
    """The attributes of an element that explains itself, to the keyboard too."""
    text = MEANINGS[name]
    return attributes(data_meaning=text, aria_description=text, tabIndex="0")
