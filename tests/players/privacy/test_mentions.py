import pytest

from federation.acts import SYSTEM
from players.privacy.mentions import Mentions
from players.register.acts.players import add_player
from tests.cast import player


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Li, Wei", "Open this link, or call Li.", "Open this link, or call …."),
        ("Li, Wei", "Non li conosco", "Non li conosco"),
        ("Cedar, Carla", "Cora Cedar beat Carla Cedar", "Cora Cedar beat …"),
        ("Cedar, Carla", "Cora Cedar, Carla Cedar, Cora Cedar", "Cora Cedar, …, Cora Cedar"),
        ("Cedar, Carla", "Carla's and Cedars games in Cedarville", "…'s and … games in Cedarville"),
        ("Cedar, Carla", "carla_cedar.trf, from MUM@example.org", "….trf, from …"),
        ("Müller, Jörg", "Match MUELLER - Joerg Mu\u0308ller", "Match … - …"),
        ("De Luca, Anna", "Coppa De Amicis: Anna De Luca", "Coppa De Amicis: …"),
        ("کریمی, علی", "مسابقه علي كريمي", "مسابقه …"),
    ],
)
def test_whole_words_are_found_however_they_are_spelt_but_not_a_sisters_name(office, name, text, left):
    add_player(SYSTEM, None, None, last_name="Cedar", first_name="Cora")
    assert Mentions([name], [player(3)], ["mum@example.org"]).redact(text) == left
