import os
from typing import Any

import django
from celery import Celery
from celery.signals import worker_init

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "federation.settings")
app = Celery("federation")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@worker_init.connect  # type: ignore[untyped-decorator]
def _refuse_a_wrong_set_up(**_signal: Any) -> None:
    django.setup()
    from federation.servers.peers import join_or_exit

    join_or_exit()
