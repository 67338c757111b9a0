"""The one failure that is reported to users as it is."""


class UserError(Exception):
    """Something the user can put right. The message names the cause and, where there is one, the next step."""
