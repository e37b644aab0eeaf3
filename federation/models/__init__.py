from federation.models.accounts import User
from federation.models.audit import AuditEntry
from federation.models.office import Logo, Office, RatingList
from federation.models.sendings import Sending
from federation.models.throttle import Tally
from federation.models.work import Job, Mail

__all__ = ["AuditEntry", "Job", "Logo", "Mail", "Office", "RatingList", "Sending", "Tally", "User"]
