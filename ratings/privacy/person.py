"""One person in the register, with all the entries, names and addresses that the office has for them."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

from players.models import Player, Trace
from players.privacy.mentions import Mentions
from players.privacy.publication import stand_in_names
from players.privacy.traces import spellings_of
from tournaments.models import Entrant, Event, Participant, RosterLine


@dataclass
class Person:
    player: Player
    also: str = ""  # other names that the officer has typed, with ; between them

    @cached_property
    def entries(self) -> list[Player]:
        """The kept entry, then the duplicates that were merged into it."""
        kept = self.player.merged_into_id or self.player.pk
        return sorted(
            Player.objects.filter(Q(pk=kept) | Q(merged_into=kept)),
            key=lambda each: (each.pk != kept, each.pk),
        )

    @property
    def kept(self) -> Player:
        return self.entries[0]

    @property
    def lines(self) -> QuerySet[Participant]:
        return Participant.objects.filter(player__in=self.entries)

    @property
    def entrants(self) -> QuerySet[Entrant]:
        return Entrant.objects.filter(player__in=self.entries)

    @cached_property
    def events(self) -> set[int]:
        return {
            *self.lines.values_list("report__event", flat=True),
            *self.entrants.values_list("event", flat=True),
            *RosterLine.objects.filter(player__in=self.entries).values_list(
                "team__division__league__event", flat=True
            ),
        }

    @cached_property
    def names(self) -> set[str]:
        """The person's names in the register, in reports, and as the officer typed them."""
        names = {name for entry in self.entries for name in entry.names}
        names |= {name for spelt in spellings_of(self.entries).values() for name in spelt}
        names |= {*self.lines.values_list("name", flat=True), *map(str.strip, self.also.split(";"))}
        return names - {"", Player.ERASED} - stand_in_names()

    @cached_property
    def addresses(self) -> set[str]:
        return {entry.email for entry in self.entries} - {""}

    @cached_property
    def hashes(self) -> set[str]:
        """The hashes that an earlier erasure left."""
        return {each for trace in Trace.objects.filter(player__in=self.entries) for each in trace.hashes}

    @cached_property
    def mentions(self) -> Mentions:
        return Mentions(
            self.names, self.entries, [*self.addresses, *(entry.fide_id for entry in self.entries)]
        )

    @property
    def own_announcements(self) -> QuerySet[Event]:
        """The events elsewhere that they announced for themselves alone."""
        others = Entrant.objects.filter(event__in=self.events, player__erased=False).exclude(
            player__in=self.entries
        )
        return Event.objects.filter(elsewhere=True, pk__in=self.entrants.values("event")).exclude(
            pk__in=others.values("event")
        )
