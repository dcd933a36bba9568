"""What a narrator says where no scene has a line. A pack's `[lines]` may replace any of them."""

from facedown.engine.words import N_

STOCK: dict[str, tuple[str, ...]] = {
    "aim": (N_("Your aim: {objective}"),),
    "into_middle": (N_("Then it is time to set out for {place}."),),
    "into_last": (N_("And there, at last, is {place}."),),
    "into_finale": (N_("It all comes down to this."),),
    "which_way": (N_("Which way now?"), N_("How will you go about it?")),
    "rest": (
        N_("You find a quiet corner and get your breath back."),
        N_("There is time to eat something, and to think about {foe}."),
    ),
    "yes_and": (N_("Better still, it gains you some time."), N_("{who} makes it look easy.")),
    "yes_but": (N_("It takes longer than anyone would like."), N_("Word will reach {foe}.")),
    "no_and": (N_("Worse, {foe} now knows of it."), N_("It leaves {who} badly shaken.")),
    "no_but": (N_("Still, {who} has learned something."), N_("It could have been far worse.")),
    # A player's own attempt, and what it names.
    "quote": (N_("“{attempt}”"),),
    "meets": (N_("Then that is how {who} meets it."), N_("It will have to be enough, {who}.")),
    "own_success": (N_("It works."), N_("{who} pulls it off."), N_("It goes just as {who} hoped.")),
    "own_failure": (
        N_("It does not work."),
        N_("It is a bold try, and no more."),
        N_("Not this time, {who}."),
    ),
    "named_success": (N_("You have not heard the last of {pin}."),),
    "named_failure": (N_("But {who} has not given up on {pin}."),),
    "recalled": (N_("{who} has not forgotten {pin}."), N_("{who} thinks of {pin}.")),
    # In STACK, where {who} is the helper, or whoever is out or new.
    "help_success": (
        N_("It would have gone the other way without {who}."),
        N_("It took two, and it has taken something out of {who}."),
        N_("“You owe me,” says {who}, when there is breath to say it."),
        N_("{who} got there just in time, and is paying for it now."),
        N_("Half the credit belongs to {who}, and all of the bruises."),
    ),
    "help_failure": (N_("Even with {who} there, it was not enough."),),
    "out": (N_("{who} has nothing left to give, and can go no further."),),
    "newcomer": (
        N_("Someone else has a score to settle with {foe}, and falls in with you: {who}."),
    ),
    "stranger": (
        N_("A stranger with a score to settle with {foe} falls in with you. {who} plays them now."),
    ),
    # The ending.
    "saved": (N_("But all that you did on the way here counts now."),),
    "kept": (N_("You still have {pin}."),),
    "closed": (N_("That leaves {pin}, and now that is over too."),),
    "theirs_triumph": (N_("As for {pin}, that ends better than you dared to hope."),),
    "theirs_defeat": (N_("As for {pin}, that story is not over."),),
    # For blanks that nothing fills.
    "someone": (N_("one of you"),),
    "some_foe": (N_("the enemy"),),
    "some_place": (N_("the hideout"),),
    # For characters.
    "occupations": (N_("Traveller"), N_("Scholar"), N_("Guard"), N_("Trader"), N_("Healer")),
    "appearances": (N_("Tall and untidy"), N_("Small and quick"), N_("Very well dressed")),
    "competencies": (N_("Climbing"), N_("First aid"), N_("Persuasion"), N_("Sneaking")),
    # In Destiny Cards, as the last act begins.
    "omen_mental": (N_("(The last test will be a mental one. Keep a card for it.)"),),
    "omen_social": (N_("(The last test will be a social one. Keep a card for it.)"),),
    "omen_spiritual": (N_("(The last test will be a spiritual one. Keep a card for it.)"),),
    "omen_physical": (N_("(The last test will be a physical one. Keep a card for it.)"),),
    # A pack may have these, for an own attempt whose player has named its suit or stat.
    **{
        f"{suit}_{result}": ()
        for suit in ("mental", "social", "spiritual", "physical")
        for result in ("success", "failure")
    },
}
