from celery import shared_task

from federation.background import starting

start_runner = shared_task(name="federation.tasks.start_runner")(starting.start_runner)
