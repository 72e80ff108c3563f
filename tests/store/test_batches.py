from uuid import uuid4

from tagsuggest.engine.identity import page_id
from tagsuggest.models.database import in_chunks
from tagsuggest.store import batches


def test_a_batch_covers_few_users_and_a_narrow_range_of_pages(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_SIZE", 50)
    keys = [(number % 200, page_id(f"https://a.example/{number}")) for number in range(5_000)]
    spans = []
    for batch in in_chunks(sorted(keys, key=lambda key: batches.place(key, len(keys))), 50):
        users, pages = zip(*batch, strict=True)
        spans.append(max((max(users) - min(users)) / 200, (max(pages) - min(pages)) / 2**64))
    assert sum(span < 0.2 for span in spans) >= 85  # The rest lie across two ranges.


def test_a_few_posts_are_ordered_by_user_alone_whatever_the_key():
    user = uuid4()
    assert {batches.place((user, page), 99) for page in (-(2**63), 2**63 - 1)} == {(0, str(user))}
