from federation.models import Office, User
from players.officials.setup import setup_path
from tests.cast import PASSWORD
from tests.pages import OpenForm, notices


def test_a_mistyped_password_sets_nothing_up_and_the_other_answers_stay(client, db):
    typed = {"federation": "Valley", "rulebook": "fsaa", "name": "Olga Orme", "email": "olga@example.org"}
    answer = OpenForm(client, setup_path()).send(**typed, password=PASSWORD, password_again=f"{PASSWORD} ")
    assert notices(answer) == ["The two passwords differ. Please type both again."]
    assert not Office.objects.exists() and not User.objects.exists()
    assert OpenForm(client, answer).send(password=PASSWORD, password_again=PASSWORD).url == "/admin/"
    assert User.objects.get(name="Olga Orme").check_password(PASSWORD)
