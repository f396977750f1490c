"""The base of every error that a user can put right."""


class UserError(Exception):
    """Its message names the cause, and is shown without a traceback."""


class CatalogError(UserError):
    """A catalog or shop file cannot be used."""
