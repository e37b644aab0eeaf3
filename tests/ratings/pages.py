"""Reading a page's tables and errors."""

import re
from html import unescape

from django.utils.html import strip_tags


def rows(response):
    """The text of each row in the bodies of a page's tables."""
    assert response.status_code == 200
    bodies = "".join(re.findall("<tbody>.*?</tbody>", response.text, re.S))
    found = re.findall(r"<tr\b.*?</tr>", bodies, re.S)
    return [" ".join(unescape(strip_tags(re.sub("<(td|small)", r" <\1", row))).split()) for row in found]


def form_errors(response):
    return response.context["form"].errors
