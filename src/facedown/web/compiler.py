"""Makes Jinja cheaper for templates that run five times a move. What they mean does not change."""

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import Extension


class Unindent(Extension):
    """Indentation is for people who read templates, and need not be sent after every move."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return "\n".join(line.strip() for line in source.splitlines())


class PlainCalls(CodeGenerator):
    """Calls functions directly. Jinja would first ask each whether it wants the context."""

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        self.visit(node.node, frame)
        self.write("(*()")  # since `signature` starts with a comma
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")
