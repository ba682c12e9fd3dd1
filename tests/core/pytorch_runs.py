"""Trains a small network with PyTorch's optimisers and schedulers, and records where each ends.

``python tests/core/pytorch_runs.py`` writes ``pytorch_runs.json``. It needs PyTorch, and nothing of
this project, so the tests can use its results without installing it.
"""

import json
from itertools import product
from pathlib import Path

PATH = Path(__file__).with_suffix(".json")
RATE, L2, BETA, DECAY, EPOCHS, BATCH = 0.05, 0.02, 0.8, 8, 12, 4


def main():
    import torch
    from torch import nn, optim
    from torch.optim import lr_scheduler

    optimizers = {
        "gd": lambda groups: optim.SGD(groups, RATE),
        "momentum": lambda groups: optim.SGD(groups, RATE, momentum=BETA),
        "adam": lambda groups: optim.Adam(groups, RATE, betas=(BETA, 0.999)),
        "adamw": lambda groups: optim.AdamW(groups, RATE, betas=(BETA, 0.999)),
    }
    schedules = {
        "constant": lambda each: lr_scheduler.ConstantLR(each, 1),
        "step": lambda each: lr_scheduler.MultiStepLR(each, [DECAY // 2, DECAY], 0.1),
        "cosine": lambda each: lr_scheduler.CosineAnnealingLR(each, DECAY, RATE / 100),
    }
    torch.set_default_dtype(torch.float64)
    torch.manual_seed(0)
    X, y, start = (torch.randn(size).round(decimals=3) for size in ((BATCH, 2), (BATCH,), (15,)))
    ends = {}
    for name, schedule in product(optimizers, schedules):
        first, second, head = layers = nn.ModuleList(map(nn.Linear, (2, 2, 2), (2, 2, 1)))
        nn.utils.vector_to_parameters(start.clone(), layers.parameters())
        weights = {"params": [layer.weight for layer in layers], "weight_decay": 2 * L2}
        biases = {"params": [layer.bias for layer in layers], "weight_decay": 0}
        optimizer = optimizers[name]([weights, biases])
        scheduler = schedules[schedule](optimizer)
        for epoch in range(EPOCHS):
            optimizer.zero_grad()
            a = X + first(X).tanh()
            nn.functional.mse_loss(head(a + second(a).tanh())[:, 0], y).backward()
            optimizer.step()
            if epoch < DECAY:
                scheduler.step()
        ends[f"{name} {schedule}"] = nn.utils.parameters_to_vector(layers.parameters()).tolist()
    found = {"torch": torch.__version__, "X": X.tolist(), "y": y.tolist(), "start": start.tolist()}
    PATH.write_text(json.dumps(found | {"ends": ends}) + "\n")


if __name__ == "__main__":
    main()
