"""The page's requests as plain functions. They need NumPy, pydantic and the table readers alone."""
