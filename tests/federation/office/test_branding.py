from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from federation.models import Logo
from federation.office.current import the_office


def picture(kind, size=(640, 320)):
    Image.new("RGB", size, "navy").save(data := BytesIO(), kind)
    return data.getvalue()


@pytest.fixture
def save(client, officer):
    client.force_login(officer)

    def post(logo=None, **changes):
        values = {"name": "Hill Chess", "time_zone": "UTC", "code_page": "cp1252", "colour": "#1b3a6b"}
        if logo:
            values["logo"] = SimpleUploadedFile("logo.png", logo)
        return client.post("/admin/settings/", values | changes)

    return post


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_the_logo_and_colour_show_on_the_site_and_in_the_admin(save, client, kind):
    assert save(picture(kind)).status_code == 302
    logo, colour = f"/logo.png?v={the_office().logo_version}", "/colour.css?v=1b3a6b"
    for page in ("/", "/admin/"):
        text = client.get(page).text
        assert f'src="{logo}"' in text
        assert f'href="{colour}"' in text
    assert client.get(colour).text == ":root { --office-colour: #1b3a6b; }\n"
    assert Image.open(BytesIO(client.get(logo).content)).size == (320, 160)
    assert client.get(logo)["Cache-Control"] == "public, max-age=31536000, immutable"
    assert client.get("/logo.png?v=old")["Cache-Control"] == "no-cache"


def test_the_logo_stays_until_it_is_removed(save):
    save(picture("PNG"))
    save()
    assert Logo.objects.count() == 1
    save(remove_logo="on")
    assert (Logo.objects.count(), the_office().logo_version) == (0, "")


BAD = {
    "light": ({"colour": "#ffcc00"}, "too light"),
    "no colour": ({"colour": "red"}, "Write the colour like"),
    "svg": ({"logo": b"<svg/>"}, "must be a PNG, JPEG or WebP"),
    "gif": ({"logo": picture("GIF")}, "must be a PNG, JPEG or WebP"),
    "cut off": ({"logo": picture("PNG")[:200]}, "must be a PNG, JPEG or WebP"),
    "wide": ({"logo": picture("PNG", (4001, 1))}, "at most 4000 pixels"),
    "heavy": ({"logo": picture("PNG") + bytes(2**21)}, "2 MB"),
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_logo_or_colour_changes_nothing(save, fault):
    values, cause = BAD[fault]
    [[error]] = save(**values).context["form"].errors.values()
    assert cause in error
    assert (the_office().name, Logo.objects.count()) == ("Valley Chess Federation", 0)
