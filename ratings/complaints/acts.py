"""Filing, deciding and appealing."""

from collections.abc import Collection
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import transaction
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _

from federation.acts import (
    VISITOR,
    ActError,
    Actor,
    LinkHolder,
    account_of,
    audit,
    change,
    is_officer,
    lock_and_invalidate,
    lock_lists,
    locked,
    require,
    require_officer,
)
from federation.models import User
from federation.office.current import the_office, today
from federation.web.wording import day_in_words
from players.models import Player
from players.privacy.publication import may_see
from ratings.complaints import letters
from ratings.complaints.games import copy_games, find_game
from ratings.complaints.kinds import HANDLERS, REQUESTS
from ratings.complaints.settling import settle_if_corrected
from ratings.models import Complaint, Edition, Scoresheet
from tournaments.by_hand.acts import reopen_report
from tournaments.models import Game, Report
from tournaments.reports.drafts import draft_to_be_discarded

State = Complaint.State


def release_day(edition: Edition) -> date:
    return edition.released_at.astimezone(ZoneInfo(the_office().time_zone)).date()


def last_day_to_complain(edition: Edition) -> date:
    period = edition.period
    return release_day(edition) + timedelta(
        days=period.rating_list.rules.of_list(period.month).complaint_days
    )


@transaction.atomic
def file_complaint(
    by: Actor,
    complaint: Complaint,
    marked: Collection[str] = (),
    scoresheet: Scoresheet | None = None,
    arrived_on: date | None = None,
) -> Complaint:
    """Anybody can file. The officer records a complaint received by post, with the day it arrived."""
    require(is_officer(by) or (by is VISITOR and not arrived_on))
    if complaint.player:
        player = locked(complaint.player)
        require(may_see(by, player))
        _require_not_erased(player)
    complaint.filed_on, complaint.by_post = arrived_on or today(), bool(arrived_on)
    complaint.language = get_language() or settings.LANGUAGE_CODE
    if complaint.filed_on > today():
        raise ActError(_("The day of arrival cannot be in the future."))
    if edition := complaint.edition:
        if complaint.filed_on < release_day(edition):
            raise ActError(
                _("This edition was released only on %(day)s.") % {"day": day_in_words(release_day(edition))}
            )
        complaint.last_day = last_day_to_complain(edition)
        games = copy_games(edition, complaint.player) if complaint.player else []
        complaint.games = [{**game, "marked": game["key"] in marked} for game in games]
    handler = HANDLERS[complaint.kind]
    if not handler.is_offered(complaint.rating_list.rules.on(complaint.filed_on)):
        raise ActError(_("The rules of this list do not allow this request."))
    if complaint.player:
        handler.check(complaint)
    complaint.save()
    if scoresheet:
        scoresheet.complaint = complaint
        scoresheet.save()
    audit(by, gettext_noop("Complaint or request filed"), complaint, kind=complaint.kind)
    letters.filed(complaint)
    return complaint


def _require_not_erased(player: Player | None) -> None:
    if player and player.erased:
        raise ActError(_("This player's data has been erased."))


@transaction.atomic
def name_player(by: Actor, complaint: Complaint, player: Player) -> None:
    """Set the player of a complaint that was written for an unpublished one. The sender is not told who."""
    require_officer(by)
    complaint, player = locked(complaint), player.merged_into or player
    if not complaint.written_for or not complaint.is_undecided:
        raise ActError(_("This is no longer waiting for a decision."))
    if complaint.kind != Complaint.Kind.ERASE:
        _require_not_erased(player)
    games = copy_games(complaint.edition, player) if complaint.edition else []
    change(by, gettext_noop("Player of a complaint named"), complaint, player=player, games=games)


@transaction.atomic
def confirm_address(complaint: Complaint) -> None:
    change(LinkHolder(complaint), gettext_noop("Address confirmed"), locked(complaint), is_confirmed=True)


@transaction.atomic
def withdraw(by: Actor, complaint: Complaint) -> None:
    require(is_officer(by) or by == LinkHolder(complaint))
    complaint = locked(complaint)
    if complaint.state != State.OPEN:
        raise ActError(_("It can be withdrawn only until it is decided."))
    change(by, gettext_noop("Complaint or request withdrawn"), complaint, state=State.WITHDRAWN)


def _require_reasons(reasons: str) -> None:
    if not reasons.strip():
        raise ActError(_("Please give the reasons."))


def _lock_for_decision(complaint: Complaint, upheld: bool) -> Complaint:
    """Lock the lists before the complaint. An erasure and a correction lock in that order too."""
    if upheld:
        lock_lists()
    return locked(complaint)


def _grant(by: Actor, complaint: Complaint, rating: int | None) -> None:
    if complaint.player is None:
        raise ActError(_("First choose the player it is about."))
    if handler := REQUESTS.get(complaint.kind):
        complaint.rating_list = lock_and_invalidate(complaint.rating_list)
        handler.check(complaint)
        handler.grant(by, complaint, rating)


def _record_decision(by: Actor, act: str, complaint: Complaint, state: str, **values: object) -> None:
    if state in (State.UPHELD, State.APPEAL_UPHELD) and complaint.edition:
        values["outcome"] = Complaint.Outcome.DUE
    change(by, act, complaint, state=state, **values)
    letters.decided(complaint)
    settle_if_corrected(complaint)  # The correction may have come first.


@transaction.atomic
def decide(by: Actor, complaint: Complaint, upheld: bool, reasons: str, rating: int | None = None) -> None:
    require_officer(by)
    complaint = _lock_for_decision(complaint, upheld)
    if complaint.state != State.OPEN:
        raise ActError(_("This is no longer waiting for a decision."))
    _require_reasons(reasons)
    if upheld:
        _grant(by, complaint, rating)
    values = {"decided_by": account_of(by), "decided_on": today(), "reasons": reasons}
    state = State.UPHELD if upheld else State.REJECTED
    _record_decision(by, gettext_noop("Complaint or request decided"), complaint, state, **values)


def may_dismiss(complaint: Complaint) -> bool:
    """A rejected complaint may turn out to be forged, so it can be dismissed once no appeal is possible."""
    lapsed = complaint.state == State.REJECTED and today() > complaint.last_day_to_appeal
    return lapsed or complaint.state in (State.OPEN, State.APPEAL_REJECTED)


@transaction.atomic
def dismiss(by: Actor, complaint: Complaint) -> None:
    """Close a forged complaint. It does not use up the player's one request, and no mail is sent."""
    require_officer(by)
    complaint = locked(complaint)
    if not may_dismiss(complaint):
        raise ActError(_("This cannot be dismissed now."))
    change(by, gettext_noop("Dismissed as not genuine"), complaint, state=State.DISMISSED)


@transaction.atomic
def undo_dismissal(by: Actor, complaint: Complaint) -> None:
    """Give it the state that it had, which its decisions tell."""
    require_officer(by)
    complaint = locked(complaint)
    if complaint.state != State.DISMISSED:
        raise ActError(_("This has not been dismissed."))
    _require_not_erased(complaint.player)
    state = State.REJECTED if complaint.decided_on else State.OPEN
    if complaint.board_decided_on:
        state = State.APPEAL_REJECTED
    change(by, gettext_noop("Dismissal undone"), complaint, state=state)


@transaction.atomic
def appeal(by: Actor, complaint: Complaint, text: str, arrived_on: date | None = None) -> None:
    require(is_officer(by) or (by == LinkHolder(complaint) and not arrived_on))
    complaint, day = locked(complaint), arrived_on or today()
    if complaint.state != State.REJECTED or not complaint.decided_on:
        raise ActError(_("There is no rejection to appeal against."))
    _require_reasons(text)
    _require_not_erased(complaint.player)
    if not complaint.decided_on <= day <= today():
        raise ActError(_("The day of arrival must lie between the decision and today."))
    if day > complaint.last_day_to_appeal:
        raise ActError(
            _("The last day to appeal was %(day)s.") % {"day": day_in_words(complaint.last_day_to_appeal)}
        )
    change(
        by, gettext_noop("Decision appealed"), complaint, state=State.APPEALED, appeal=text, appealed_on=day
    )
    letters.appealed(complaint)


@transaction.atomic
def decide_appeal(
    by: User, complaint: Complaint, upheld: bool, reasons: str, rating: int | None = None
) -> None:
    require(by.is_active and by.is_board)
    complaint = _lock_for_decision(complaint, upheld)
    if complaint.state != State.APPEALED:
        raise ActError(_("No appeal is waiting."))
    if complaint.decided_by == by:
        raise ActError(_("You cannot decide the appeal against your own decision."))
    _require_reasons(reasons)
    if upheld:
        _grant(by, complaint, rating)
        letters.upheld_by_board(complaint)
    state = State.APPEAL_UPHELD if upheld else State.APPEAL_REJECTED
    values = {"board_decided_on": today(), "board_reasons": reasons}
    _record_decision(by, gettext_noop("Appeal decided"), complaint, state, **values)


@transaction.atomic
def begin_correction(by: Actor, complaint: Complaint, key: str) -> tuple[Report, Game | None]:
    """Return a draft of the game's report, and the game in that draft if it can be found.

    All complaints about one report share the draft, so that no change in it is lost.
    """
    require_officer(by)
    complaint = locked(complaint)
    copy = next((game for game in complaint.games if game["key"] == key), None)
    if not complaint.is_upheld or copy is None:
        raise ActError(_("Only a game of an upheld complaint can be corrected from here."))
    original = Report.objects.get(pk=copy["report"])
    event = locked(original.event)
    if not (approved := event.reports.approved().filter(part=original.part).first()):
        raise ActError(_("This event has no approved report."))
    draft = draft_to_be_discarded(event) or reopen_report(by, approved)
    if (draft.part, draft.upload_id) != (approved.part, approved.upload_id):
        raise ActError(_("This event has another draft. Send or discard that first."))
    return draft, find_game(draft, complaint.known_player, copy)
