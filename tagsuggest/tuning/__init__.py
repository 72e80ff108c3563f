"""Evaluation and tuning on this site: what they read of it, and how a result comes to serve."""
