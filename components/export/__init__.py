"""``vfnn export``: the pages as plain files, with an engine that trains in the browser."""
