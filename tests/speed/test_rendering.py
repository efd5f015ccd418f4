import jinja2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup, escape

from contests.jinja import environment, once
from contests.lean_jinja import as_html
from contests.models import Secrecy

TEXT = st.text("<>&'\"a\n é")


class Sly(int):
    def __str__(self):
        return "<b>"


@given(TEXT | TEXT.map(Markup) | st.integers() | st.floats() | st.lists(TEXT) | st.booleans())
def test_values_are_escaped_as_markupsafe_escapes_them(value):
    assert as_html(value) == escape(value)


@pytest.mark.parametrize("value", ["<i>", "a&b'\"", Sly(1), Secrecy.OPEN, None, Markup("<i>")])
@pytest.mark.parametrize(
    "source",
    [
        "{{ x }}{{ x if not x }}",
        "{% macro m(a, b='<') %}<p>{{ a }}{{ b }}{% endmacro %}{{ m(x, x) }}{{ m(m(x)) }}",
        "{% macro m(a) %}<p>{{ a }}{{ varargs }}{% endmacro %}{{ m(x) }}{{ m(x, x) }}",
        "{% macro m(a, b='<') %}<p>{{ a }}{{ b }}{{ kwargs }}{% endmacro %}{{ m(a=x, c=x) }}",
        "{% macro m() %}<p>{{ caller(x) }}{% endmacro %}{% call(y) m() %}{{ y }}{% endcall %}",
        "{% for y in range(2) %}{{ loop.cycle(x, '<') }}{{ dict(k=x, class=y) }}{% endfor %}",
        "{% set y %}<p>{{ x }}{% endset %}{{ y }}{{ y ~ x }}{{ '{}'.format(*[x]) }}",
        "{% block b %}{{ x }}{% endblock %}{{ self.b() }}",
    ],
)
def test_templates_render_as_they_do_in_stock_jinja(source, value):
    ours, stock = environment(autoescape=True), jinja2.Environment(autoescape=True)
    assert ours.from_string(source).render(x=value) == stock.from_string(source).render(x=value)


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
