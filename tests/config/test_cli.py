from django.core.management import get_commands, load_command_class

from config.cli import COMMANDS


def test_the_help_page_lists_each_of_our_commands_in_its_own_words():
    ours = {name: app for name, app in get_commands().items() if app in ("config", "questionbank", "papers", "review")}
    assert {name: load_command_class(app, name).help for name, app in ours.items()} == COMMANDS
