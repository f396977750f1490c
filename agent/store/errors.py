"""What can go wrong with a stored conversation. In each case it is left as it was."""

from tools.errors import UserError


class DatabaseDown(UserError):
    """The message gives the driver's reason, which is for the operator and not for shoppers."""


class ConversationBusy(UserError):
    """Another turn of the conversation is in the way. Sending the message again may work."""


class UnreadableConversation(UserError):
    """It was stored by another version of Shopclerk, or is damaged."""
