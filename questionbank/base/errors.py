"""The errors that pass between packages. Each one's message is shown to the user as it is."""


class UnusableInput(Exception):
    """The input cannot be used at all. The message names it, the cause and what to do next."""


class Refused(Exception):
    """The request is understood but cannot be done. The message says why, in words for a teacher."""


class Unavailable(Exception):
    """An outside service cannot be used just now, and has already been tried twice if that could help.

    The message is our own words, never the service's: a reply can quote the key that was sent.
    """


class BadReply(Exception):
    """An outside service answered, but not with what was asked. The next request may do better."""
