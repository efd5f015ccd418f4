from contests.rules.notation import MAX_LENGTH, NotationError, parse, roll

WORDS = ["kh", "kl", "dh", "dl", "dF", "d%", "mid", "/roll", "−", "９", "²", "İ", "\u200b", "￣"]


def seeds():
    return [b"/r 1D20+4 perception", b"4d6!kh3-1d4[fire] # a", b"mid+13", b"4dF + d%"]


def check(data):
    try:
        expression = parse(data.decode(errors="surrogateescape"))
    except NotationError as error:
        message = str(error)
    else:
        if len(expression.notation) <= MAX_LENGTH:
            assert parse(expression.notation).terms == expression.terms
        result = roll(expression, lambda sides, count: (1,) * count)
        assert result.faces
        message = f"{result.working} {result.label}"
    assert len(message.encode().splitlines()) == 1
