from datetime import date
from typing import IO

from django.urls import reverse
from django.utils.translation import gettext_noop

from federation.acts import Actor
from federation.background.kinds import Values, done, long_work
from players.recognised.acts import load_list


@long_work(gettext_noop("Loading a recognised list"))
def load(by: Actor, file: IO[bytes], name: str, month: date, speed: str, source_name: str = "") -> Values:
    return done(reverse("recognised", args=[load_list(by, file, name, month, speed, source_name).pk]))
