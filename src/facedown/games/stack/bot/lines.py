"""What a stand-in narrator says where no pack has a line. Each must suit any genre."""

OWN_SUCCESS = ("It works.", "{who} pulls it off.", "It goes just as {who} hoped.")
OWN_FAILURE = ("It does not work.", "It is a bold try, and no more.", "Not this time, {who}.")

# These follow the result, and {who} is the helper.
HELP_TELLS = (
    "It would have gone the other way without {who}.",
    "It took two, and it has taken something out of {who}.",
    "Nobody saw what {who} did to help, or what it cost.",
    "{who} had a hand in that, and will not have another like it.",
    "“You owe me,” says {who}, when there is breath to say it.",
    "{who} got there just in time, and is paying for it now.",
    "That is what {who} is for, apparently.",
    "{who} waves away the thanks, and sits down rather suddenly.",
    "Half the credit belongs to {who}, and all of the bruises.",
)
HELP_FAILS = ("{who} tried to help, in vain.", "Even with {who} there, it was not enough.")

OUT = "{who} has nothing left to give, and can go no further."
NEWCOMER = "Someone else has a score to settle with {foe}, and falls in with you: {who}."
STRANGER = "A stranger with a score to settle with {foe} falls in with you. {who} plays them now."

IN_SPITE_OF_THE_FINALE = (
    "The last contest is lost, but together you won {won} of {beats}, and that is enough."
)
