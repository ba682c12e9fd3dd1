"""Serving a hall: taking turns, sending files once, and the headers."""
