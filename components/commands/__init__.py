"""One module for each command. Its `add(commands)` gives argparse the options, and sets `run`."""
