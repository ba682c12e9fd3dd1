"""The Lab's page and routes, and the figures that it shares with the report."""
