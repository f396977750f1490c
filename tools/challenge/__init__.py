"""All that belongs to the TechJam challenge: its rules, its scripted customer, and its policy."""
