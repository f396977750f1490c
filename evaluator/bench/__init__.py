"""Speed and memory beside the baselines, each agent in a process of its own."""
