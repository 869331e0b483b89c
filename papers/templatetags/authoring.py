"""`{% load authoring %}`: what a page asks before it offers a figure or a language model's help."""

from django import template

from papers import api
from papers.diagrams.from_text import kind_wanted

register = template.Library()
register.simple_tag(api.has_model)
register.filter("wants_figure", kind_wanted)
