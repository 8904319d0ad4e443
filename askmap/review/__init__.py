"""The local web app, over the API."""

from askmap.review.server import serve

__all__ = ["serve"]
