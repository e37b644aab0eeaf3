from django import template

from federation.background.pages import address_of, jobs_to_list
from federation.models import User

register = template.Library()


@register.inclusion_tag("federation/background/jobs.html")
def job_list(user: User) -> dict[str, object]:
    return {"user": user, "jobs": [(job, address_of(job)) for job in jobs_to_list(user)]}
