"""What a stand-in storyteller says where no pack has a line. Each must suit any genre."""

from facedown.games.destiny.suits import Suit

# For a player's own attempt, of which it knows only the suit.
OWN_SUCCESS: dict[Suit, tuple[str, ...]] = {
    "mental": (
        "{who} goes over it once more, and there is the detail that everyone missed.",
        "The pieces fit. {who} has worked it out a step ahead of {foe}.",
        "It is just as {who} reasoned, down to the last particular.",
    ),
    "social": (
        "There is a long pause, and then a nod. {who} has found the right words.",
        "{who} says it so warmly that it would be rude to refuse.",
        "By the time that {who} has finished, they think that it was their own idea.",
    ),
    "spiritual": (
        "{who} holds steady, and it is the fear that gives way.",
        "{who} trusts the feeling, and the feeling is right.",
        "Something in {who} will not bend, and everyone there can see it.",
    ),
    "physical": (
        "{who} puts everything into it, and makes it with an inch to spare.",
        "One breath, one heave, and {who} has done it.",
        "{who} moves before anyone can say that it is impossible.",
    ),
}
OWN_FAILURE: dict[Suit, tuple[str, ...]] = {
    "mental": (
        "{who} reasons it out perfectly, from one wrong fact.",
        "It is a clever thought, but {foe} had it first.",
        "The answer is on the tip of {who}’s tongue, and there it stays.",
    ),
    "social": (
        "{who} says one sentence too many, and the faces close.",
        "They hear {who} out politely. The answer is still no.",
        "It might have worked, if {foe} had not had a word with them first.",
    ),
    "spiritual": (
        "A small doubt gets in, and {who} falters.",
        "{who} reaches for some courage, and finds only tiredness.",
        "{who} thinks of {foe} at just the wrong moment, and the calm is gone.",
    ),
    "physical": (
        "{who} is a moment too slow, and ends up in a heap.",
        "For a moment {who} nearly has it. Then a foot slips.",
        "{who} strains until everything aches, and it is not enough.",
    ),
}
