"""Makes Jinja cheaper for templates that run five times a move. What they mean does not change."""

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import Extension

from facedown.web import shortcuts


class Unindent(Extension):
    """Indentation is for people who read templates, and need not be sent after every move."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return "\n".join(line.strip() for line in source.splitlines())


class QuickCode(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        for choice in node.find_all(nodes.CondExpr):
            choice.expr2 = choice.expr2 or nodes.Const("")  # quicker than an `Undefined`
        super().visit_Template(node, frame)
        self.writeline(f"from {shortcuts.__name__} import escape, markup_join, macro as Macro")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        """Calls a function directly. Jinja would first ask it whether it wants the context."""
        self.visit(node.node, frame)
        self.write("(*()")  # since `signature` starts with a comma
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")
