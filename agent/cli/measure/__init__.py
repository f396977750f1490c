"""The commands that measure. They alone may import `evaluator`, and only once they run."""
