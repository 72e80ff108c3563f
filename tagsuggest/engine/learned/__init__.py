"""The learned ranker: gather candidate tags, describe each by numbers, score them with a model.

No feature names a tag, a word or a user, so weights carry over between sites.
"""
