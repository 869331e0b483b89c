"""Fills in a page's form as a browser would, so that tests post what the page really sends."""

from lxml import html


def filled(response, form="//main//form", **changes):
    [element, *_] = html.fromstring(response.text).xpath(form)
    for template in element.xpath(".//template"):
        template.drop_tree()
    data = {}
    for name, value in element.form_values():
        is_text_area = bool(element.xpath(".//textarea[@name=$name]", name=name))
        value = (value or "").removeprefix("\n").replace("\n", "\r\n") if is_text_area else value
        data.setdefault(name, []).append(value or "")
    return data | {name.replace("__", "-"): value for name, value in changes.items()}
