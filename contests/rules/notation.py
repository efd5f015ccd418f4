"""Read dice notation such as "4d6kh3+2 strength". What could mean two things is refused."""

import re
import unicodedata

from contests.rules.free_rolls import Dice, Expression, FreeRoll, Term, roll

__all__ = ["Expression", "FreeRoll", "NotationError", "parse", "roll"]

MAX_LENGTH = 200
MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_NUMBER = 1_000_000

MINUS_SIGNS = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63"
INVISIBLE = "\u200b\u200e\u200f\u2060\ufeff"
EXAMPLES = "Try d20, 2d6+3 or 4d6kh3."

COMMAND = re.compile(r" *(?:[/!](?:roll|r)(?![a-ce-z]))? *")
SIGN = re.compile(r" *(\+ *-|\+|-) *")
AMOUNT = re.compile(
    r"""(?P<mid>mid)
    | (?P<count>\d*) d (?P<sides>\d+|%|f) (?P<explode>!|x(?!\d))?
      (?: (?P<middle>m(?:id)?) | (?P<select>[kd][hl]?) (?P<selected>\d*) )?
    | (?P<number>\d+)""",
    re.VERBOSE,
)
TAG = re.compile(r" *\[([^\[\]]*[a-z\x80-\U0010ffff][^\[\]]*)\]")
LABEL_START = re.compile(r" *#|[,:]? |$")
MULTIPLICATION = re.compile(r" *(?:[*/\u00d7\u00f7^]|[x\u0445] *\d)")
# Words that were more likely meant as part of the roll than as its label.
NOTATION_FIRST = re.compile(
    r"""[(\[{ ]* (?: [-+*/<>=!%.,;|&)\]}] | \d+x?\b | \d*d(?:\d|%|f\b)
    | (?:[kd][hl]?|m|mid|x|r[ro]?|c[sf]) \ * (?:[+<>=\d]|$) | (?:adv|dis)$ )""",
    re.VERBOSE,
)
NOTATION_LATER = re.compile(r"[-+] *(?:\d+\b|\d*d(?:\d|%|f\b))")


class NotationError(ValueError):
    """The text is not a roll. The message is one line, for the person who typed it."""


def parse(text: str) -> Expression:
    typed = _clean(text)
    # Folding keeps every position, so that a label can be cut from the text as it was typed.
    folded = "".join(map(_fold, typed))
    position = command.end() if (command := COMMAND.match(folded)) else 0
    if position == len(folded):
        raise NotationError(f"There is nothing to roll. {EXAMPLES}")

    terms: list[Term] = []
    labels = []
    while (sign := SIGN.match(folded, position)) or not terms:
        amount = AMOUNT.match(folded, sign.end() if sign else position)
        if not amount and sign:
            raise NotationError(f"“{sign[1]}” needs a number or dice after it.")
        if not amount:
            raise NotationError(f"“{typed[position:]}” does not begin with dice. {EXAMPLES}")
        terms.append(Term(-1 if sign and "-" in sign[1] else 1, _amount(amount)))
        position = amount.end()
        if tag := TAG.match(folded, position):
            labels.append(_label(typed[tag.start(1) : tag.end(1)].strip()))
            position = tag.end()

    count = sum(term.amount.count for term in terms if isinstance(term.amount, Dice))
    if not count and not MULTIPLICATION.match(folded, position):
        raise NotationError(f"“{typed}” is not a roll of dice. {EXAMPLES}")
    if count > MAX_DICE:
        raise NotationError(f"A roll can have at most {MAX_DICE:,} dice.")
    labels.append(_trailing_label(typed, folded, position))
    return Expression(tuple(terms), ", ".join(filter(None, labels)))


def _clean(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise NotationError(f"A roll can be at most {MAX_LENGTH} characters long.")
    typed = " ".join(text.split()).strip(INVISIBLE + " ")
    for character in typed:
        if unicodedata.category(character) in ("Cc", "Cs"):
            raise NotationError(f"A roll cannot contain the character U+{ord(character):04X}.")
    return typed


def _fold(character: str) -> str:
    """The lower-case ASCII character that this one stands for, or itself."""
    if character in MINUS_SIGNS:
        return "-"
    if character in INVISIBLE:
        return " "
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    if unicodedata.east_asian_width(character) == "F":
        character = unicodedata.normalize("NFKC", character)[0]
    return character.lower() if character.isascii() else character


def _amount(match: re.Match[str]) -> Dice | int:
    if match["mid"]:
        return Dice(3, 10, select="m")
    if not match["number"]:
        return _dice(match)
    if int(match["number"]) > MAX_NUMBER:
        raise NotationError(f"A number in a roll can be at most {MAX_NUMBER:,}.")
    return int(match["number"])


def _dice(match: re.Match[str]) -> Dice:
    count = int(match["count"] or 1)
    sides = {"%": 100, "f": 3}.get(match["sides"]) or int(match["sides"])
    fate, explode = match["sides"] == "f", bool(match["explode"])
    if not 1 <= count <= MAX_DICE:
        raise NotationError(f"A roll needs at least 1 die and can have at most {MAX_DICE:,} dice.")
    if not 1 <= sides <= MAX_SIDES:
        raise NotationError(f"A die needs at least 1 side and can have at most {MAX_SIDES:,}.")
    if explode and sides == 1:
        raise NotationError("A die with 1 side would explode for ever.")
    if explode and (fate or match["middle"]):
        raise NotationError("Fate dice and middle dice cannot explode.")
    if match["middle"]:
        if count % 2 == 0:
            raise NotationError(f"{count} dice have no middle die. Roll an odd number of them.")
        return Dice(count, sides, fate, select="m")
    if not match["select"]:
        return Dice(count, sides, fate, explode)

    if match["select"] == "d" and not match["selected"]:
        raise NotationError("Say which dice to drop, as in 4d6dl1, or put a space before a label.")
    select = {"k": "kh", "d": "dl"}.get(match["select"], match["select"])
    selected = int(match["selected"] or 1)
    verb, most = ("keep", count) if select.startswith("k") else ("drop", count - 1)
    if not 1 <= selected <= most:
        raise NotationError(f"You cannot {verb} {selected} of {count} dice.")
    return Dice(count, sides, fate, explode, select, selected)


def _trailing_label(typed: str, folded: str, position: int) -> str:
    if MULTIPLICATION.match(folded, position):
        raise NotationError("A roll can add and subtract, but not multiply or divide.")
    start = LABEL_START.match(folded, position)
    if not start:
        raise NotationError(
            f"Cannot read “{typed[position:]}” after “{typed[:position]}”. "
            "Dice take !, kh, kl, dh, dl or m, and a label needs a space before it."
        )
    label = typed[start.end() :].strip(INVISIBLE + " ")
    return label if "#" in start[0] else _label(label)


def _label(words: str) -> str:
    folded = "".join(map(_fold, words))
    if NOTATION_FIRST.match(folded) or NOTATION_LATER.search(folded):
        raise NotationError(
            f"Is “{words}” part of the roll or a label? Write the whole roll first, "
            "as in 2d20kh1+3, or put # before the label."
        )
    return words
