from federation.models.accounts import User
from federation.models.audit import AuditEntry
from federation.models.office import Office, RatingList
from federation.models.throttle import Tally
from federation.models.work import Job, Mail

__all__ = ["AuditEntry", "Job", "Mail", "Office", "RatingList", "Tally", "User"]
