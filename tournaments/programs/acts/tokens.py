"""Making a token, revoking it, and knowing it again."""

from datetime import timedelta
from hashlib import sha256
from secrets import token_urlsafe

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.throttle import Limit, limited_failures
from federation.acts import ActError, Actor, Program, audit, locked, require, require_officer
from federation.models import AuditEntry, User
from tournaments.events.acts import lock_event
from tournaments.events.rights import may_act_on
from tournaments.models import Event, ProgramToken
from tournaments.programs.ending import why_ended, why_no_token
from tournaments.programs.errors import CodedError, as_too_many

PREFIX = "ro_"  # so that a secret never begins with "-", which a command would take for an option
WRONG_TOKENS, QUARTER_HOUR = 50, timedelta(minutes=15)


def _hashed(secret: str) -> str:
    """A secret has 256 random bits, so it needs no salt and no slow hash."""
    return sha256(secret.encode()).hexdigest()


@transaction.atomic
def make_token(by: Actor, event: Event, name: str) -> str:
    """Return the secret. It cannot be had again."""
    require(isinstance(by, User))
    assert isinstance(by, User)
    event = lock_event(by, event)
    if cause := why_no_token(event):
        raise ActError(cause)
    # This also stops a form that is sent twice, whose first answer must not be kept.
    if any(not why_ended(each) for each in event.tokens.filter(name=name)):
        text = _("There is a token named “%(name)s” already. If you have not copied it, revoke it first.")
        raise ActError(text % {"name": name})
    secret = PREFIX + token_urlsafe(32)
    token = event.tokens.create(
        maker=by,
        name=name,
        sha256=_hashed(secret),
        maker_stamp=by.get_session_auth_hash(),
        last_entry=AuditEntry.objects.latest("pk").pk,
    )
    audit(by, gettext_noop("Token made"), event, program=token.pk)
    return secret


@transaction.atomic
def revoke_token(by: Actor, token: ProgramToken) -> None:
    require(may_act_on(by, token.event))
    event = locked(token.event)
    if event.tokens.filter(pk=token.pk, is_revoked=False).update(is_revoked=True):
        audit(by, gettext_noop("Token revoked"), event, program=token.pk)


def revoke_all_tokens(by: Actor) -> None:
    require_officer(by)
    for token in ProgramToken.objects.select_related("event"):
        if not why_no_token(token.event):  # Otherwise it has ended with its event.
            revoke_token(by, token)


def use_token(secret: str, address: str) -> ProgramToken:
    """Find the working token with this secret. One that has ended is no guess, so it is not counted."""
    with as_too_many(), limited_failures(Limit("token from", address, WRONG_TOKENS, QUARTER_HOUR)):
        token = ProgramToken.objects.select_related("event", "maker").filter(sha256=_hashed(secret)).first()
        if token is None:
            raise CodedError("unauthorized", _("This token is not known. Check that all of it was copied."))
    _refuse_if_ended(token)
    ProgramToken.objects.filter(pk=token.pk).update(used_at=timezone.now())
    return token


def program_with(token: ProgramToken) -> Program:
    return Program(token, token.maker)


def lock_event_of(token: ProgramToken) -> Event:
    """Lock the token's event, and check the token again: it may have ended while a file was read."""
    event = locked(token.event)
    _refuse_if_ended(event.tokens.get(pk=token.pk))
    return event


def _refuse_if_ended(token: ProgramToken) -> None:
    if cause := why_ended(token):
        raise CodedError("token_ended", _("This token has ended."), cause)
