"""What `inspect_tagrec` and the admin's status page tell an operator."""
