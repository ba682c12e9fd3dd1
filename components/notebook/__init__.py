"""``vfnn_app.plot`` and ``vfnn_app.show``: a fitted model, or a link, in a notebook."""
