"""Generated data sets, scaling, holding rows out, and the random streams."""
