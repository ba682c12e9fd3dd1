"""Flask around ``api``: the routes, taking turns, sending files once, and the headers."""
