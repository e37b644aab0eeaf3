from django import template

from federation.files.documents import in_words

register = template.Library()
register.filter("cell", in_words)
