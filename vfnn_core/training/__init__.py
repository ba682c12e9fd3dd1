"""The method: the one loop, optimisers and regularizers, for any model and any task."""
