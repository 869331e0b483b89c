from typing import Any

from django.forms.renderers import Jinja2, TemplatesSetting


class FormRenderer(TemplatesSetting):
    """Makes `{{ form }}` and `{{ field.as_field_group }}` use the site's own markup.

    Django's widgets come from its Jinja2 copies of their templates, which draw a long list several times as fast.
    """

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
    _widgets = Jinja2()

    def get_template(self, template_name: str) -> Any:
        is_widget = template_name.startswith("django/forms/widgets/")
        return self._widgets.get_template(template_name) if is_widget else super().get_template(template_name)
