"""The errors that users are meant to read."""


class Rpm2Error(Exception):
    """Base of every expected failure. The message is short and says what to do."""

    exit_status = 1


class DataError(Rpm2Error, ValueError):
    """Bad input. The message names the file, and the line where there is one."""


class MissingResourceError(Rpm2Error):
    """A model, corpus or program is not at hand. The message says how to get it."""


class UsageError(Rpm2Error, ValueError):
    """Options that are unknown or do not go together."""

    exit_status = 2
