"""The app. ``python app.py`` serves it; a WSGI server takes ``app:server``."""

import sys

from components.application import create_app
from components.cli import main

if __name__ == "__main__":
    main(["serve", *sys.argv[1:]])
else:
    app = create_app()
    server = app.server
