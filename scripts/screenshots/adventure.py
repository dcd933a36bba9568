"""A journey well under way, as the MC sees it when a Force has just raised an obstacle."""

ATTEMPTS = [
    "I ask the milk float for a lift to the coast.",
    "I slip aboard the night train and try to look like luggage.",
    "I offer the pilot my last sandwich.",
    "I hire a camel by the hour.",
    "I join a brass band that is marching the right way.",
]
FAILURES = ["It is a public holiday.", "Your aunt rings, about her knee.", "You need a permit."]
OBSTACLES = ["Fog rolls in, as thick as porridge.", "The road is full of sheep."]


def scene(new_phone):
    mc = new_phone()
    mc.page.goto("/")
    mc.page.get_by_label("Your name").fill("Maya")
    mc.tap("Adventure", ".games")
    mc.tap("House rules", ".game:has([name=game]:checked)")
    mc.page.locator('[name="adventure.legs"]').fill("18")
    mc.tap("Open the table")
    mc.connected()
    adventurer, *forces = (new_phone().join(mc.code, name) for name in ("Tom", "Priya", "Lu"))
    adventurer.page.get_by_label("Where you are").fill("Leeds")
    adventurer.page.get_by_label("A real place, far away").fill("Petra")
    adventurer.tap("Set out")

    def speak(speaker, text):
        speaker.catch_up_with(mc)
        speaker.page.locator("#hand textarea").fill(text)
        speaker.tap(speaker.page.locator("#hand form.adventure-own button").first)
        mc.catch_up_with(speaker)

    mc.catch_up_with(adventurer)
    for turn in range(52):
        force = forces[turn % 2]
        speak(adventurer, ATTEMPTS[turn % len(ATTEMPTS)])
        mc.tap("Draw for the attempt")
        if not mc.page.locator(".stage .turned.red").count():
            speak(force, FAILURES[turn % len(FAILURES)])
        elif turn < 9:
            speak(force, OBSTACLES[turn % len(OBSTACLES)])
            mc.tap("Draw for the obstacle")
        else:
            speak(force, "Geese. So many geese.")
            break
    return mc
