"""All that belongs to the TechJam challenge: its rules, its scripted customer, and the policy that plays it."""
