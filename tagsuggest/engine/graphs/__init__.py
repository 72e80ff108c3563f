"""Landia et al. in general form: graph model × spreading method × content.

These read the whole graph and import SciPy, so they are for evaluation and never serve.
`folksonomy` selects what a user may see, `models` makes a `graph` of it, `folk_rank` and
`path_rank` spread weight over that, and `recommenders` names the combinations.
"""
