"""One turn of a conversation, as a LangGraph state machine."""
