"""The Lab's page and requests, and the figures that it shares with the report."""
