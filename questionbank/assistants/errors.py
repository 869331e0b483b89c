"""The messages are our own words, never the service's: a reply can quote the key that was sent."""


class Unavailable(Exception):
    """The service cannot be used just now, and has already been tried twice if that could help."""


class BadReply(Exception):
    """The service answered, but not with what was asked. The next request may do better."""
