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
    "omen_changed": (N_("(That changes the last test.)"),),
    # In Adventure. No line for an attempt that works may tell of arriving.
    "plan": (N_("{who} has a plan: “{attempt}”"),),
    "joined_late": (N_("It is time that you remembered why you set out."),),
    "last_leg": (N_("{destination} is in sight. One more leg will do it."),),
    "leg_made": (
        N_("It goes just as you hoped, and {destination} is a little nearer."),
        N_("Nobody is more surprised than you when it works."),
        N_("It takes longer than you would like, but it works."),
        N_("A passer-by bets against you, and pays up with good grace."),
        N_("It works so neatly that you wish someone from {origin} had seen it."),
        N_("There is one bad moment in the middle. Then you are through, and moving."),
        N_("It works. You add it to the list of things that nobody will believe."),
        N_("Luck is with you, and the miles go by."),
    ),
    "falls_short": (N_("It works, but it takes you only part of the way to {destination}."),),
    "happens": (
        N_("And so it happens, at the worst possible moment."),
        N_("You see it coming, which is no help at all."),
        N_("It is every bit as bad as it sounded. You will need a new plan."),
        N_("There is no way round it. For now, {destination} must wait."),
    ),
    "fizzles": (
        N_("It comes to nothing, and you never learn how close it was."),
        N_("It misses you by a minute."),
        N_("For a moment it looks bad. Then the way is clear again."),
        N_("It happens to somebody else, going the other way."),
    ),
    "arrival": (N_("You put down your bag at last. This is {destination}, and you made it."),),
    "last_failure": (N_("It does not work, and there is no trying again."),),
    "near_miss": (
        N_(
            "Your time runs out with {destination} just over the next hill. You sit on your bag "
            "and watch its lights come on. Next time, you will set out a day sooner."
        ),
    ),
    "far_miss": (
        N_(
            "Your time runs out a long way from {destination}. But it is a long way from {origin} "
            "too, and the people here are kind. You send a postcard, and stay for supper."
        ),
    ),
    # A pack may have these, for an own attempt whose player has named its suit or stat.
    **{
        f"{suit}_{result}": ()
        for suit in ("mental", "social", "spiritual", "physical")
        for result in ("success", "failure")
    },
}
