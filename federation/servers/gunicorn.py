"""Settings for `gunicorn --config python:federation.servers.gunicorn`: several processes, each a waitress.

gunicorn's own workers read a request's body in a thread, so a few slow uploads would take all threads.
Django is not loaded yet when gunicorn reads this file, which is why some imports come late.
"""

import os
from typing import Any

from django.apps import apps
from django.conf import settings
from gunicorn.workers.base import Worker
from waitress import wasyncore
from waitress.channel import HTTPChannel

wsgi_app = "federation.wsgi"
worker_class = "federation.servers.gunicorn.WaitressWorker"
control_socket_disable = True


def on_starting(_arbiter: object) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "federation.settings")
    apps.populate(settings.INSTALLED_APPS)  # Not `django.setup`, which would mute gunicorn's own errors.
    from federation.servers.peers import join_or_exit

    join_or_exit()


class WaitressWorker(Worker):  # type: ignore[misc]
    def run(self) -> None:
        from federation.servers.waitress import create_web_server

        watched: dict[int, Any] = {}  # waitress keeps its sockets here.
        sockets = [listener.sock for listener in self.sockets]
        create_web_server(self.wsgi, map=watched, sockets=sockets, threads=self.cfg.threads)
        while self.alive and self.ppid == os.getppid():
            self._poll(watched)
        # Finish the answers that are under way, and take no more.
        for each in watched.values():
            each.accepting = False
        while channels := [each for each in watched.values() if isinstance(each, HTTPChannel)]:
            for channel in channels:
                if not channel.requests and not channel.total_outbufs_len:
                    channel.will_close = True
            self._poll(watched)

    def _poll(self, watched: dict[int, Any]) -> None:
        self.notify()
        wasyncore.loop(timeout=1, use_poll=True, map=watched, count=1)
