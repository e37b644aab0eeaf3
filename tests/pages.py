"""Sending a form as a browser would: with all that its page put into it."""

from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.fields, self.open = [], None, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, kind = attrs.get("name"), attrs.get("type")
        if tag == "form" and attrs.get("method") == "post":
            self.fields = {}
            self.forms.append((attrs.get("action"), self.fields))
        elif self.fields is None:
            return
        elif tag == "input" and name and kind not in ("file", "submit"):
            if kind not in ("checkbox", "radio"):
                self.fields.setdefault(name, []).append(attrs.get("value") or "")
            elif "checked" in attrs:
                self.fields.setdefault(name, []).append(attrs.get("value", "on"))
        elif tag in ("select", "textarea"):
            self.open = (tag, name)
            self.fields[name] = [""] if tag == "textarea" else []
        elif tag == "option" and self.open and ("selected" in attrs or not self.fields[self.open[1]]):
            self.fields[self.open[1]] = [attrs["value"]]

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.fields[self.open[1]] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        if tag == "form":
            self.fields = None
        elif tag in ("select", "textarea"):
            self.open = None


def fields_of(html, action=None):
    parser = _Forms()
    parser.feed(html)
    return next(fields for target, fields in parser.forms if target == action)


class OpenForm:
    """The form of a page that stays open while other things happen.

    `page` is an address or a response. `action` picks a form that posts to another address.
    """

    def __init__(self, client, page, action=None):
        self.client = client
        self.page = client.get(page) if isinstance(page, str) else page
        self.fields = fields_of(self.page.text, action)
        self.action = action or self.page.wsgi_request.get_full_path()

    def send(self, *, follow=False, **typed):
        return self.client.post(self.action, self.fields | typed, follow=follow)
