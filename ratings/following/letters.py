"""The two mails that a follower gets. Each is worded when it is sent."""

from collections.abc import Iterator
from functools import cache

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.background.mail import BulkText
from federation.models import Mail
from federation.office.current import the_office, today
from federation.rulebooks.text import signed
from federation.web.wording import day_in_words, month_in_words
from players.models import Player
from ratings.complaints.acts import last_day_to_complain
from ratings.following.news import Corrected, Released, Result, is_under_way, news_for
from ratings.models import Edition, Follower, Following
from tournaments.models import Report
from tournaments.privacy.public_titles import PublicTitles

MOST_PLAYERS = 200  # of one list, in one mail


def _key(subject: str) -> int:
    return int(subject.split()[-1])


def _link(name: str, *args: object) -> str:
    return settings.SITE_URL + reverse(name, args=args)


def _text(follower: Follower, subject: str, paragraphs: list[str]) -> BulkText:
    stop = _("To see whom you follow, or to stop these e-mails:")
    ending = [f"{stop}\n{_link('following', follower.token)}", the_office().name]
    return BulkText(
        subject, "\n\n".join([*paragraphs, *ending]), reverse("stop_following", args=[follower.token])
    )


def confirmation(mail: Mail) -> BulkText | None:
    """It names nobody, because the address may be a stranger's."""
    if (following := Following.objects.filter(pk=_key(mail.about)).first()) is None:
        return None
    paragraphs = [
        _("Somebody asked that this address get news of chess ratings. If it was you, confirm it here:")
        + f"\n{_link('confirm_following', following.token)}",
        _("If it was not you, do nothing. The request is deleted after a week."),
    ]
    return _text(following.follower, _("Please confirm that you want news of chess ratings"), paragraphs)


def news(mail: Mail) -> BulkText | None:
    if (follower := Follower.objects.filter(pk=_key(mail.concerns)).first()) is None:
        return None
    released, corrected = news_for(follower, Edition.objects.filter(bulletins=_key(mail.about)))
    if not released and not corrected:
        return None
    paragraphs = [paragraph for each in released for paragraph in _release(each)]
    if corrected:
        paragraphs.append(_("The rating office has made a correction. It changes these ratings:"))
        paragraphs += ["\n".join(_correction(each)) for each in corrected[:MOST_PLAYERS]]
        paragraphs += _more(len(corrected), _link("releases"))
    subject = _("A rating has been corrected")
    if released:
        subject = _("New ratings: %(month)s") % {
            "month": month_in_words(max(each.edition.month for each in released))
        }
    return _text(follower, subject, paragraphs)


def _release(released: Released) -> Iterator[str]:
    edition, titles = released.edition, PublicTitles()

    @cache
    def title(report: Report) -> str:
        return (
            _("an event that is still under way")
            if is_under_way(report)
            else titles.of(report.event_id, report.name)
        )

    yield "\n".join([str(edition.period), *_deadline(edition)])
    for result in released.results[:MOST_PLAYERS]:
        events = "; ".join(dict.fromkeys(map(title, result.reports)))
        played = [_("Played in: %(events)s") % {"events": events}] if events else []
        yield "\n".join([_rating(result), *played, _calculation(result.player, edition)])
    yield from _more(len(released.results), _link("list", edition.rating_list.code, edition.month))


def _rating(result: Result) -> str:
    name, entry = result.player.name, result.entry
    if entry is None:
        return _("%(name)s: no rating on this list yet, but these games count.") % {"name": name}
    if entry.change is None:
        return _("%(name)s: first rating %(rating)s") % {"name": name, "rating": entry.rating}
    return f"{name}: {entry.rating} ({signed(entry.change) if entry.change else '±0'})"


def _correction(corrected: Corrected) -> Iterator[str]:
    """A correction a year back changes a year of lists. The first and the last say enough."""
    first, last = corrected.revisions[0], corrected.revisions[-1]
    yield corrected.player.name
    for revision in dict.fromkeys([first, last]):
        values = {
            "period": revision.edition.period,
            "before": revision.before,
            "after": revision.after,
        }
        if not revision.after:
            yield _("%(period)s: no longer on this list, was %(before)s") % values
        elif not revision.before:
            yield _("%(period)s: now on this list, with %(after)s") % values
        else:
            yield _("%(period)s: now %(after)s, was %(before)s") % values
    yield _calculation(corrected.player, first.edition)
    yield from _deadline(first.edition)


def _calculation(player: Player, edition: Edition) -> str:
    link = _link("calculation", player.national_id, edition.rating_list.code, edition.month)
    return _("Game by game: %(link)s") % {"link": link}


def _deadline(edition: Edition) -> list[str]:
    day = last_day_to_complain(edition)
    return [_("Last day for a complaint: %(day)s") % {"day": day_in_words(day)}] if day >= today() else []


def _more(count: int, link: str) -> list[str]:
    text = _("More players (%(count)s): %(link)s")
    return [text % {"count": count - MOST_PLAYERS, "link": link}] if count > MOST_PLAYERS else []
