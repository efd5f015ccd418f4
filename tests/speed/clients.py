from tests.sitting import Visitor


def everyone_at(seeded):
    """The GM and then the players of a benchmark's table, through the test client."""
    visitors = [Visitor(seeded.table) for _ in seeded.cookies]
    for visitor, cookies in zip(visitors, seeded.cookies, strict=True):
        visitor.client.cookies.load(cookies)
    return visitors
