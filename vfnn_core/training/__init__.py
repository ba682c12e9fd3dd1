"""How a model learns: where it starts, the loop, and what is measured on the way."""
