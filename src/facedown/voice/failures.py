"""The two ways in which a call fails. Each holds a sentence for the operator.

None quotes the service or a library, since either may repeat the key.
"""


class Failure(Exception):
    pass


class Down(Failure):
    """The next call would fare no better."""


class Unusable(Failure):
    """This reply will not do, though the next one may."""
