"""Where and how generations of the shared index are kept."""
