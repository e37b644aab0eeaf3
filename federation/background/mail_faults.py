"""What a failed try means for the mail that was tried, and for the rest of the outbox."""

import re
from enum import Enum, auto
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

SERVER_CLOSES, SIGN_IN_NEEDED = 421, 530
# Servers also refuse the office's sender, sign-in or quota in their answer to a recipient or a text, and with
# the same codes as an unknown mailbox. Only the status (RFC 3463) or the words tell these apart.
_ABOUT_THE_MAILBOX = re.compile(r"[45]\.(1\.(1|2|3|6|10)|2\.[12]) ")
_ABOUT_THE_OFFICE = re.compile(
    r"sender|send ?as|sending (quota|limit)|relay|rcpthosts|\bauth|not verified|access denied", re.IGNORECASE
)


class Fault(Enum):
    REFUSED = auto()  # this mail, for good
    DEFERRED = auto()  # this mail, for now
    ALL_MAIL = auto()  # The server is away, or the settings are wrong. No mail is to blame.


def fault_of(error: OSError | ValueError, to: str) -> Fault:
    if isinstance(error, SMTPRecipientsRefused):
        [(code, answer)] = error.recipients.values()
        return _fault_in_answer(code, answer, to)
    if isinstance(error, SMTPDataError):
        return _fault_in_answer(error.smtp_code, error.smtp_error, to)
    # A malformed sender, a password that is not ASCII and a bad certificate are ValueErrors too.
    return Fault.REFUSED if isinstance(error, ValueError) and not _is_address(to) else Fault.ALL_MAIL


def _fault_in_answer(code: int, answer: bytes | str, to: str) -> Fault:
    text = answer.decode(errors="replace") if isinstance(answer, bytes) else answer
    blames_office = _ABOUT_THE_OFFICE.search(text.replace(to, "")) and not _ABOUT_THE_MAILBOX.match(text)
    if blames_office or code in (SERVER_CLOSES, SIGN_IN_NEEDED):
        return Fault.ALL_MAIL
    return Fault.REFUSED if code >= 500 else Fault.DEFERRED


def _is_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return True
