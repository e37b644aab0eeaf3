"""Files that hold no results we can read, and what to export instead."""

import re

from django.utils.translation import gettext as _

from tournaments.readers.report import UnreadableError, unreadable


def check_kind(data: bytes) -> None:
    if data.lstrip().startswith(b"%PDF"):
        cause = _("This is a PDF, and its tables cannot be read reliably.")
    elif data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8")):
        cause = _("This is a picture.")
    elif re.match(rb"\W{0,20}\{\\rtf", data) or re.match(rb"(?is)\W{0,20}<\?xml(?!.{0,1000}<html)", data):
        cause = _("This is a document. You can copy its table and paste it.")
    elif data.startswith((b"From: <Saved by", b"MIME-Version:", b"bplist00")):
        cause = _("This is a web archive. Save the page as “HTML only”, or copy its table and paste it.")
    else:
        return
    raise _with_export_advice(cause)


def not_text(code_page: str) -> UnreadableError:
    cause = _(
        "This file is not a workbook, and not text in UTF-8 or %(code_page)s. It may be a pairing "
        "program's own file, such as Swiss-Manager's .TUNx or .TURx."
    )
    return _with_export_advice(cause % {"code_page": code_page})


def start_list() -> UnreadableError:
    return _with_export_advice(
        _("This is a start list or a ranking: it has players, but no results of rounds.")
    )


def page_without_results() -> UnreadableError:
    return _with_export_advice(
        _(
            "This web page has no table of results. Save the page with the crosstable or the pairings, "
            "or copy its table and paste it."
        )
    )


def unknown() -> UnreadableError:
    return _with_export_advice(
        _(
            "This file is not a tournament report. A crosstable needs the headings Name, 1.Rd, 2.Rd "
            "and so on; a sheet of games needs White, Black and Result."
        )
    )


def _with_export_advice(cause: str) -> UnreadableError:
    advice = _("Export the FIDE rating report (TRF) from your pairing program, or its crosstable for Excel.")
    return unreadable(f"{cause} {advice}")
