"""A mail server on loopback that, like a provider's, takes mail only over TLS and after a sign-in."""

import ssl
from email import message_from_bytes
from urllib.parse import quote

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.services import find_free_port

USER, PASSWORD = "ratings@example.org", "p@ss/w#rd+?%"


class MailServer:
    """It refuses connections until it is started.

    `answers` overrides its answer to a command about an address: `answers["RCPT", address] = "550 No"`.
    """

    def __init__(self, folder, scheme):
        self.scheme, self.port, self.is_running = scheme, find_free_port(), False
        self.answers, self.received, self.sign_ins = {}, [], 0
        authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(tls)
        self.authority_file = str(folder / "mail-authority.pem")
        authority.cert_pem.write_to_path(self.authority_file)
        if scheme == "smtps":  # aiosmtpd counts only STARTTLS as TLS.
            options = {"ssl_context": tls, "auth_require_tls": False}
        else:
            options = {"tls_context": tls, "require_starttls": True}
        self.controller = Controller(self, "127.0.0.1", self.port, authenticator=self.sign_in, **options)

    def env(self, password=PASSWORD):
        """The variables with which an office uses this server, and trusts its certificate."""
        url = f"{self.scheme}://{quote(USER, safe='')}:{quote(password, safe='')}@127.0.0.1:{self.port}"
        return {"EMAIL_URL": url, "SSL_CERT_FILE": self.authority_file}

    def start(self):
        self.controller.start()
        self.is_running = True

    def stop(self):
        if self.is_running:
            self.controller.stop()

    def sign_in(self, server, session, envelope, mechanism, given):
        self.sign_ins += mechanism == "PLAIN"  # After a refusal, smtplib tries LOGIN too.
        return AuthResult(success=given == (USER.encode(), PASSWORD.encode()), handled=False)

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        if not session.authenticated:
            return "530 5.7.0 Authentication required"
        envelope.mail_from = address
        return self.answers.get(("MAIL", address), "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.answers.get(("RCPT", address), "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        [to] = envelope.rcpt_tos
        if answer := self.answers.get(("DATA", to)):
            return answer
        self.received.append((to, message_from_bytes(envelope.content)["Subject"]))
        return "250 OK"


@pytest.fixture
def mail_scheme():
    return "smtp+tls"


@pytest.fixture
def mail_server(tmp_path, mail_scheme):
    server = MailServer(tmp_path, mail_scheme)
    yield server
    server.stop()
