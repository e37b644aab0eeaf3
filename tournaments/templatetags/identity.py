from django import template

from tournaments.matching.new_members import entered_since

register = template.Library()
register.filter(entered_since)
