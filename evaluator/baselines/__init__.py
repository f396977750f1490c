"""Other ways to play the challenge, to score beside Shopclerk. They are plain on purpose: leave them so."""
