import jinja2
import pytest

from contests.jinja import environment, once


def test_a_misspelt_name_still_fails():
    with pytest.raises(jinja2.UndefinedError):
        environment(autoescape=True).from_string("{{ x.misspelt }}").render(x=1)


def test_a_macro_is_drawn_again_only_for_other_arguments():
    calls = []

    def macro(secret):
        calls.append(secret)
        return f"<{secret}>"

    assert [once(macro, each) for each in (13, 13, None, 13)] == ["<13>", "<13>", "<None>", "<13>"]
    assert calls == [13, None, 13]
