"""An official's club and roles."""

from federation.models import User
from players.models import Club
from players.officials.acts import ROLES


def club_of(user: User) -> Club | None:
    return Club.objects.filter(officials__user=user).first()


def roles_of(user: User) -> list[str]:
    return [role for role in ROLES if getattr(user, f"is_{role}")]
