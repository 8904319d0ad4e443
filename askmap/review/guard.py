"""Keep other sites out. The app has no login, so a page elsewhere must be able neither to read it nor to drive it."""

from urllib.parse import urlsplit

from flask import Response, request

_NAMES = ("127.0.0.1", "localhost")
_HEADERS = {
    # The book's text is laid out with inline styles. It cannot add any, as all of it is escaped.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    # With no-referrer, a browser would send the origin of a form as "null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refuse_strangers() -> Response | None:
    """A name that a stranger's DNS points at this machine shows in Host, and another page in the other headers."""
    host, port = request.headers.get("Host", "").lower(), request.environ["SERVER_PORT"]
    own = {f"{name}:{port}" for name in _NAMES} | set(_NAMES if port == "80" else ())
    pages = (urlsplit(request.headers[name])[:2] for name in ("Origin", "Referer") if name in request.headers)
    try:
        is_own_page = all(page == ("http", host) for page in pages)
    except ValueError:
        is_own_page = False
    if host in own and is_own_page and request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin"):
        return None
    message = f"askmap answers only its own pages. Type http://{_NAMES[0]}:{port}/ into the address bar.\n"
    return Response(message, 403, mimetype="text/plain")


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
