"""Sends a page’s many small stylesheets and scripts as a few responses, with no build step."""
