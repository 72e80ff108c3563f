"""Small apps with the models of real hosts. Each has `HOST`, the setting that mirrors it."""
