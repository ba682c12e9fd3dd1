"""How the image serves the app."""

import os

# Set before NumPy loads: each worker has a core to itself, so BLAS threads would only compete.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

bind = f"{os.environ.get('HOST', '127.0.0.1')}:{os.environ.get('PORT', '8050')}"
workers = 2
threads = 4
preload_app = True
