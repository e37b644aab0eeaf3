import pytest


@pytest.fixture(autouse=True)
def with_a_mail_server(settings):
    settings.MAIL_SERVER, settings.SITE_URL = "set", "https://ratings.example"
