"""Reading a page, and sending its form as a browser would: with all that the page put into it."""

from html.parser import HTMLParser

BLOCKS = {"br", "dd", "div", "dt", "li", "p", "td", "th"}
NOTICE_CLASSES = {"alert-danger", "errorlist", "invalid-feedback", "messagelist", "note-danger"}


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


def forms_of(html):
    """Each form that posts, as its action and its fields."""
    parser = _Forms()
    parser.feed(html)
    return parser.forms


def fields_of(html, action=None):
    return next(fields for target, fields in forms_of(html) if target == action)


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


class _Texts(HTMLParser):
    """The text of each outermost element that `wanted(tag, attrs)` accepts."""

    def __init__(self, html, wanted):
        super().__init__()
        self.wanted, self.found, self.tag, self.depth = wanted, [], None, 0
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        if not self.depth and self.wanted(tag, dict(attrs)):
            self.tag = tag
            self.found.append("")
        elif not self.depth:
            return
        self.depth += tag == self.tag
        self.handle_data(" " * (tag in BLOCKS))

    def handle_data(self, data):
        if self.depth:
            self.found[-1] += data

    def handle_endtag(self, tag):
        if self.depth:
            self.handle_data(" " * (tag in BLOCKS))
            self.depth -= tag == self.tag

    def texts(self):
        return [" ".join(text.split()) for text in self.found]


def _is_notice(_tag, attrs):
    classes = (attrs.get("class") or "").split()
    return attrs.get("role") in ("alert", "status") or not NOTICE_CLASSES.isdisjoint(classes)


def notices(page):
    """A page's messages and its forms' errors, from the top down."""
    return _Texts(page.text, _is_notice).texts()


def texts_of(page, tag):
    """The text of each element of one kind, such as "tr" or "h1"."""
    return _Texts(page.text, lambda found, _attrs: found == tag).texts()


def table_row(page, word):
    """The text of the one table row that holds `word`."""
    [row] = [row for row in texts_of(page, "tr") if word in row]
    return row


def shown_text(response):
    """A page's HTML. A redirect or an error page fails, because it would pass any `not in`."""
    assert response.status_code == 200
    return response.text


def buttons(page, kind):
    """The labels of the buttons of one kind, such as "primary" or "danger"."""
    return _Texts(page.text, lambda _tag, attrs: f"btn-{kind}" in (attrs.get("class") or "").split()).texts()
