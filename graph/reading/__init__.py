"""Reading a message into commands: the regex parser, and Gemini in front of it."""
