"""Choosing where files are kept. A bad value stops the program with a plain message, in English."""

import os
import re
from importlib.util import find_spec
from typing import Any

_ADDRESS = re.compile(
    r"(?P<server>https?://(?:[A-Za-z0-9._-]+|\[[0-9a-f:]+\])(?::[0-9]{1,5})?)"
    r"/(?P<bucket>[\w.-]+)(?P<folder>(?:/[\w-][\w.-]*)*)",
    re.ASCII,
)


def _setting(name: str) -> str:
    return os.environ.get(f"RATING_OFFICE_S3_{name}", "").strip()


def s3_url() -> str:
    return _setting("URL").rstrip("/")


def default_storage() -> dict[str, Any]:
    """The entry for STORAGES. Errors do not quote the address, in which somebody may have put a secret."""
    required = [s3_url(), _setting("KEY_ID"), _setting("SECRET")]
    if not any(required):
        return {"BACKEND": "federation.storage.local.LocalStorage"}
    if not all(required):
        raise SystemExit(
            "For S3, set all of RATING_OFFICE_S3_URL, RATING_OFFICE_S3_KEY_ID and RATING_OFFICE_S3_SECRET."
        )
    if not (address := _ADDRESS.fullmatch(s3_url())):
        raise SystemExit(
            "RATING_OFFICE_S3_URL must be an address such as https://s3.example.org/bucket/folder: "
            "the server, the bucket, and perhaps a folder in it."
        )
    if not find_spec("storages"):
        raise SystemExit("S3 needs more packages: pip install --constraint requirements.txt '.[s3]'")
    from botocore.config import Config

    client = Config(
        s3={"addressing_style": "path"},
        # Pages wait for the storage, so give up soon.
        connect_timeout=3,
        read_timeout=15,
        retries={"mode": "standard", "total_max_attempts": 2},
        # Not every S3 server knows Amazon's newer checksums.
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
    )
    options = {
        "endpoint_url": address["server"],
        "bucket_name": address["bucket"],
        "location": address["folder"].lstrip("/"),
        "access_key": _setting("KEY_ID"),
        "secret_key": _setting("SECRET"),
        "region_name": _setting("REGION") or "us-east-1",
        "client_config": client,
        "max_memory_size": 8 * 2**20,  # By default a file that is read is held in memory, whatever its size.
    }
    return {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": options}
