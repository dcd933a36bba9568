"""What the styles and scripts use, against MDN's tables for the browsers of January 2024.

It goes by names alone. A script's `.name` counts as new only if everything of that name is.
"""

import json
import re
import sys
from collections import defaultdict
from pathlib import Path

import pytest

from facedown.web.render.templating import STATIC

TABLES = Path(sys.prefix, "node_modules/@mdn/browser-compat-data/data.json")
OLDEST = {"safari_ios": 17.2, "safari": 17.2, "firefox": 121, "chrome": 120}

WITH_A_FALLBACK = {
    ":popover-open",
    ".hidePopover",
    ".showPopover",
    ".checkVisibility",
    "field-sizing",
    "font-family: ui-monospace",
}
WITH_A_PREFIX = {"user-select"}
ONLY_FOR_LOOKS = {
    "@page",
    "@property",
    "break-after: avoid",
    "cursor: default",
    "cursor: pointer",
    "cursor: zoom-in",
    "cursor: zoom-out",
    "forced-color-adjust",
    "orphans",
    "overflow-anchor",
    "resize",
    "scrollbar-width",
    "text-wrap",
    "widows",
    "word-break: auto-phrase",
}

pytestmark = pytest.mark.skipif(not TABLES.exists(), reason="npm has not fetched MDN's tables")


def has(statement, version):
    since = re.search(r"[\d.]+", str(statement["version_added"]))
    qualified = statement.keys() & {"flags", "prefix", "alternative_name"}
    return bool(since) and float(since[0]) <= version and not qualified


def is_everywhere(feature):
    support = feature["__compat"]["support"]
    listed = {name: each if isinstance(each, list) else [each] for name, each in support.items()}
    return all(any(has(each, OLDEST[name]) for each in listed[name]) for name in OLDEST)


def source(pattern):
    text = "\n".join(path.read_text() for path in STATIC.glob(pattern))
    return re.sub(r"/\*.*?\*/|// [^\n]*", "", text, flags=re.DOTALL)


def within(tree):
    for name, feature in tree.items():
        if name != "__compat":
            yield name, feature
            yield from within(feature)


def in_styles(css, styles):
    """Each name that is used, with the features that it may mean."""
    for name, value in re.findall(r"([a-z-]+):\s([^;{}]+);", styles):
        if feature := css["properties"].get(name):
            yield name, [feature]
            for word in feature.keys() & re.findall(r"[a-z-]+", value):
                if is_everywhere(feature):
                    yield f"{name}: {word}", [feature[word]]
    functions = dict(within(css["types"])) | css["types"]
    for mark, pattern, tree in [
        (":{}", r":([a-z][a-z-]*)", css["selectors"]),
        ("@{}", r"@([a-z-]+)", css["at-rules"]),
        ("({}:)", r"\(([a-z-]+):", css["at-rules"]["media"]),
        ("{}()", r"([a-z-]+)\(", functions),
    ]:
        for name in tree.keys() & re.findall(pattern, styles):
            yield mark.format(name), [tree[name]]


def in_scripts(owners, scripts):
    members = defaultdict(list)
    for owner, tree in owners.items():
        if re.search(rf"\bnew (Intl\.)?{owner}\b", scripts):
            yield owner, [tree]
        for name, feature in tree.items():
            plain = name.removesuffix("_static")
            if f"{owner}.{plain}(" in scripts:
                yield f"{owner}.{plain}", [feature]
            members[plain].append(feature)
    for name in members.keys() & re.findall(r"\.(\w+)(?:\?\.)?\(", scripts):
        yield f".{name}", members[name]


def test_whatever_is_newer_than_january_2024_has_a_fallback_or_is_only_for_looks():
    tables = json.loads(TABLES.read_bytes())
    builtins = tables["javascript"]["builtins"]
    owners = tables["api"] | builtins | builtins["Intl"]
    used = [
        *in_styles(tables["css"], source("*.css")),
        *in_scripts(owners, source("*.js")),
    ]
    new = {name for name, features in used if not any(map(is_everywhere, features))}
    assert sorted(new) == sorted(WITH_A_FALLBACK | WITH_A_PREFIX | ONLY_FOR_LOOKS)
    for name in WITH_A_PREFIX:
        assert source("*.css").count(f" {name}:") == source("*.css").count(f"-webkit-{name}:")
