"""Jinja's output, without the generality that made up half of the time to render a push.

This leans on the code that Jinja generates. tests/speed/test_rendering.py holds it to stock Jinja.
"""

import re
from typing import Any

from jinja2 import Undefined
from jinja2.compiler import CodeGenerator
from jinja2.runtime import Macro
from markupsafe import Markup, escape

_SPECIAL = re.compile("[&<>'\"]")


class LeanGenerator(CodeGenerator):
    def visit_Template(self, node: Any, frame: Any = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import as_html as escape, LeanMacro as Macro")

    def visit_Call(self, node: Any, frame: Any, forward_caller: bool = False) -> None:  # noqa: N802
        """A plain call. So no global can use `pass_context`, though a filter can."""
        self.visit(node.node, frame)
        self.write("(*()")  # Jinja writes a comma before every argument, the first one too.
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class LeanMacro(Macro):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        takes_more = self.caller or self.catch_kwargs or self.catch_varargs
        self._is_plain = self._default_autoescape and not takes_more

    def __call__(self, *args: Any, **kwargs: Any) -> str:
        """Most calls give every argument in order, and need none of the matching."""
        if self._is_plain and not kwargs and len(args) == self._argument_count:
            return str.__new__(Markup, self._func(*args))
        return super().__call__(*args, **kwargs)


def as_html(value: Any) -> str:
    """The text of `escape(value)`. Most values need no escaping, and so no new object."""
    kind = type(value)
    if kind is Markup or (kind is str and not _SPECIAL.search(value)):
        return value  # type: ignore[no-any-return]
    if kind is int or kind is float:
        return str(value)
    return "" if kind is Undefined else escape(value)  # An `if` with no `else` gives Undefined.
