"""A journey well under way, as an MC who reads Spanish sees it when a Force raises an obstacle."""

ATTEMPTS = [
    "Pido al lechero que me acerque a la costa.",
    "Subo al tren nocturno y me hago pasar por maleta.",
    "Ofrezco al piloto mi último bocadillo.",
    "Alquilo un camello por horas.",
    "Me uno a una charanga que va en mi dirección.",
]
FAILURES = ["Hoy es festivo.", "Llama tu tía, por lo de la rodilla.", "Te falta un permiso."]
OBSTACLES = ["Baja una niebla espesa como un puré.", "La carretera está llena de ovejas."]


def scene(new_phone):
    mc = new_phone()
    mc.page.goto("/")
    mc.page.get_by_label("Your name").fill("Maya")
    mc.tap("Adventure", ".games")
    mc.tap("House rules", ".game:has([name=game]:checked)")
    mc.page.locator('[name="adventure.legs"]').fill("18")
    mc.tap("Open the table")
    mc.connected()
    adventurer, *forces = (new_phone().join(mc.code, name) for name in ("Tomás", "Inés", "Lu"))
    adventurer.page.get_by_label("Where you are").fill("Lugo")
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
            speak(force, "Gansos. Muchísimos gansos.")
            break
    mc.menu("Language", "Español")
    return mc.connected()
