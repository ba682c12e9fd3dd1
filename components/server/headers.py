"""The security headers. Other sites may embed the app, unless $VFNN_FRAME_ANCESTORS lists who."""

import os

from dash import Dash
from flask import Response


def add_security_headers(app: Dash) -> None:
    policy = {
        "default-src": "'self'",
        "script-src": " ".join(["'self'", *app.csp_hashes()]),
        "style-src": "'self' 'unsafe-inline'",  # Dash and Plotly write style elements
        "img-src": "'self' data: blob:",
        "media-src": "blob:",  # a recording is measured by playing it
        "object-src": "'none'",
        "base-uri": "'none'",
        "form-action": "'self'",
        # No directive allows more than "*", which would shut out slides opened from a file.
        "frame-ancestors": os.environ.get("VFNN_FRAME_ANCESTORS", "").strip(),
    }
    headers = {
        "Content-Security-Policy": "; ".join(f"{k} {v}" for k, v in policy.items() if v),
        "Referrer-Policy": "same-origin",
        "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
    }

    @app.server.after_request
    def secure(response: Response) -> Response:
        response.headers["X-Content-Type-Options"] = "nosniff"
        if response.mimetype not in ("text/javascript", "text/css"):  # the rest govern documents
            response.headers.update(headers)
        return response
