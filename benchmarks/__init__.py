"""Each runs as `python -m benchmarks.NAME`; docs/performance.md lists them."""
