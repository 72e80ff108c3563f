"""What the commands and the admin look up for an operator: the site's state, and its users."""
