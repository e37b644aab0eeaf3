"""Reading the environment variables. A bad value stops the program with a plain message.

No language is set up yet, so these messages are in English.
"""

import os
import re
from collections.abc import Collection
from urllib.parse import urlsplit

_ADDRESS = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]+|\[[0-9a-f:]+\])(?::(?P<port>[0-9]{1,5}))?/*"
)


def site_url() -> str:
    """The office's address in lower case and without the default port, like a browser's origin."""
    typed = os.environ.get("RATING_OFFICE_URL", "").strip()
    if not typed:
        return ""
    match = _ADDRESS.fullmatch(typed.lower())
    if not match or int(match["port"] or 0) > 65535:
        raise SystemExit(
            "RATING_OFFICE_URL must be an address such as https://ratings.example.org: "
            "http:// or https://, a host name in ASCII, perhaps a port, and no path."
        )
    scheme, host, port = match.groups()
    default_port = "443" if scheme == "https" else "80"
    return f"{scheme}://{host}" if port in (None, default_port) else f"{scheme}://{host}:{port}"


def language(codes: Collection[str]) -> str:
    code = os.environ.get("RATING_OFFICE_LANGUAGE", "").strip().lower() or "en"
    if code not in codes:
        raise SystemExit(f"RATING_OFFICE_LANGUAGE must be one of {', '.join(codes)}, not “{code}”.")
    return code


def proxy_count(default: int) -> int:
    typed = os.environ.get("RATING_OFFICE_PROXIES", "").strip() or str(default)
    if not typed.isdecimal():
        raise SystemExit(f"RATING_OFFICE_PROXIES must be a number of proxies, such as 1, not “{typed}”.")
    return int(typed)


def mail_url(schemes: Collection[str]) -> str:
    """EMAIL_URL for django-environ, which reads smtps as STARTTLS and calls TLS from the start smtp+ssl."""
    typed = service_url("EMAIL_URL", schemes, "smtp+tls://user:password@host:587")
    return re.sub("(?i)^smtps:", "smtp+ssl:", typed)


def service_url(name: str, schemes: Collection[str], example: str) -> str:
    """Read and check a service's URL. The error does not quote the value, which holds a password."""
    typed = os.environ.get(name, "").strip()
    try:
        url = urlsplit(typed)
        # An unescaped / ? or # ends the password early, and leaves the @ further on.
        is_valid = url.scheme in schemes and url.port != 0 and "@" not in url.path + url.query + url.fragment
    except ValueError:
        is_valid = False
    if typed and not is_valid:
        raise SystemExit(
            f"{name} must be an address such as {example}, with @ / # ? and % in the user name and the "
            "password written as %40 %2F %23 %3F and %25."
        )
    return typed
