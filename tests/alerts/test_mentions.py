import pytest

from facedown.alerts.mentions import mentioned

NAMES = ("Ann", "Ann Lee", "Bo Diddley", "Cy A", "Cy B", "O'Neill", "さくら", "🦊", "[a](b)", "@Di")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Ann, over to you", []),
        ("@ann, and (@BO)?", ["Ann", "Bo Diddley"]),
        ("@Ann's turn", ["Ann"]),
        ("@Ann  Lee looks up", ["Ann Lee"]),
        ("@AnnLee", ["Ann Lee"]),
        ("@Ann leers", ["Ann"]),
        ("@Anna and @Bob", []),
        ("write to bo@ann.example", []),
        ("@Cy", []),
        ("@cy b", ["Cy B"]),
        ("@O’Neill", ["O'Neill"]),
        ("ねえ＠さくらさん", ["さくら"]),
        ("@🦊run @[a](b) @Di", ["🦊", "[a](b)", "@Di"]),
        ("@ @everyone @", []),
    ],
)
def test_a_line_names_whom_its_writer_meant(text, named):
    assert mentioned(text, {name: name for name in NAMES}) == set(named)
