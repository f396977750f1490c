"""What the owner adds in shop.toml: a way to buy, the shop's own answers, and rules for results."""
