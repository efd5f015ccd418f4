from contests.sheets import SheetError, read, write_csv
from tests.fuzz import EXAMPLES

WORDS = ["Name", "Notes", "Playable", "Trait:", "sep=;\n", "Total", "Player", "'=", "（", "\ufeff"]


def seeds():
    text = 'Title\rname;a (b);notes;playable\r"\'=Zoé";Good (9,0);"x\ny";yes'
    totals = b"Name,A,Player\nAl,1,x\nBo,2\nTotal,3"
    return [(EXAMPLES / "party.csv").read_bytes(), text.encode(), text.encode("utf-16"), totals]


def check(data):
    try:
        party = read(data)
    except SheetError as error:
        message = str(error)
    else:
        assert summary(read(write_csv(party.rows))) == summary(party)
        return
    assert message.encode()


def summary(party):
    return [(row.name, set(row.traits), row.playable, row.notes) for row in party.rows]
