from celery import shared_task

from ratings.runtime.schedule import do_what_is_due

tick = shared_task(name="ratings.tasks.tick")(do_what_is_due)
