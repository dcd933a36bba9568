"""What everyone is told of each event."""

from facedown.engine.base import Event, Seat
from facedown.engine.words import Message, Told, Who, Words, _, listed, ngettext, told
from facedown.games.destiny import events, terms
from facedown.games.destiny.outcomes import YESES, Difficulty, Outcome
from facedown.games.destiny.suits import suit_of
from facedown.games.destiny.terms import TERMS, a_challenge

_VERDICTS: dict[Outcome, Message] = {
    "yes_and": _("Yes, and…"),
    "yes": _("Yes."),
    "yes_but": _("Yes, but…"),
    "no_and": _("No, and…"),
    "no": _("No."),
    "no_but": _("No, but…"),
}
_CHALLENGES: dict[Difficulty, Message] = {
    "easy": _("an easy challenge"),
    "typical": _("a typical challenge"),
    "hard": _("a hard challenge"),
}


def tell(event: Event) -> Told | None:
    return _of_challenges(event) or _of_cards(event) or _of_characters(event)


def tell_by(event: Event, seat: Seat) -> Told | None:
    if isinstance(event, events.Titled) and event.title:
        return told(_("{who} calls the story “{title}”.", who=Who(seat), title=event.title))
    return None


def _of_challenges(event: Event) -> Told | None:
    match event:
        case events.Proposed(seat=seat, suit=suit) if suit:
            return told(_("{who} wants to try something {suit}.", who=Who(seat), suit=TERMS[suit]))
        case events.Proposed(seat=seat):
            return told(_("{who} wants to try something.", who=Who(seat)))
        case events.Dismissed(seat=seat):
            return told(_("What {who} has in mind gets no challenge of its own.", who=Who(seat)))
        case events.Challenged(seat=seat):
            challenge = a_challenge(event.difficulty, event.suit)
            return told(_("{who} faces {challenge}.", who=Who(seat), challenge=challenge))
        case events.Withdrawn(seat=seat):
            return told(_("The challenge to {who} is withdrawn.", who=Who(seat)))
        case events.Eased():
            return told(_easing(event))
        case events.Banked(seat=seat, card=card):
            who = Who(seat)
            return told(
                _("{who} plays the {card}, gains a bennie and plays again.", who=who, card=card)
            )
        case events.Answered():
            return told(_answer(event), tone="good" if event.outcome in YESES else "bad")
    return None


def _easing(event: events.Eased) -> Message:
    who, source = Who(event.seat), event.source
    now = TERMS[event.difficulty] if event.difficulty else _("easier than easy")
    if source is None:
        return _("{who} spends a bennie, which makes it {difficulty}.", who=who, difficulty=now)
    return _(
        "{who} calls on “{source}”, which makes it {difficulty}.",
        who=who,
        source=terms.source(source),
        difficulty=now,
    )


def _answer(answer: events.Answered) -> Message:
    values: dict[str, Words] = {"who": Who(answer.seat), "verdict": _VERDICTS[answer.outcome]}
    if answer.reason == "effortless":
        return _("{who} needs no card: {verdict}", **values)
    if answer.card is None:
        return _("{who} has no card to play: {verdict}", **values)
    values["card"] = answer.card
    if answer.reason == "low":
        return _("{who} plays the {card}, too low for any challenge: {verdict}", **values)
    if answer.reason == "off_suit":
        values.update(played=TERMS[suit_of(answer.card)], suit=TERMS[answer.suit])
        return _(
            "{who} plays the {card}, a {played} card in a {suit} challenge: {verdict}", **values
        )
    values["challenge"] = _CHALLENGES[answer.difficulty]
    if answer.reason == "miss":
        return _("{who} plays the {card}, too low for {challenge}: {verdict}", **values)
    return _("{who} plays the {card}, high enough for {challenge}: {verdict}", **values)


def _of_cards(event: Event) -> Told | None:
    match event:
        case events.Dealt(seat=seat, cards=cards):
            who = Who(seat)
            return told(
                ngettext("{who} draws {n} card.", "{who} draws {n} cards.", len(cards), who=who)
            )
        case events.Swapped(seat=seat, old=card):
            return told(_("{who} spends a bennie to swap the {card}.", who=Who(seat), card=card))
        case events.Reshuffled(suit=suit):
            return told(
                _("The {suit} pile runs out, and its discards are shuffled back.", suit=TERMS[suit])
            )
        case events.DeckAdded():
            return told(_("The company has grown, so another deck is shuffled into the piles."))
        case events.Retired(seat=seat):
            return told(_("{who}’s cards are discarded unseen.", who=Who(seat)))
    return None


def _of_characters(event: Event) -> Told | None:
    match event:
        case events.Titled() if event.title:
            return told(_("The story is called “{title}”.", title=event.title))
        case events.Created():
            return told(
                _(
                    "{who} is strong in {strong} matters and weak in {weak} ones.",
                    who=as_character(event.seat, event.character),
                    strong=TERMS[event.strong],
                    weak=TERMS[event.weak],
                )
            )
        case events.Described():
            who = as_character(event.seat, event.character)
            return told(_("{who} comes into sharper focus.", who=who))
        case events.Damaged():
            return told(_damage(event), tone="bad")
        case events.Recovered():
            return told(_mending(event) if event.points else _cure(event), tone="good")
    return None


def _damage(event: events.Damaged) -> Message:
    return ngettext(
        "{who} takes {suit} damage: a card fewer of that suit in each new hand.",
        "{who} takes {suit} damage: up to {n} cards fewer of that suit in each new hand.",
        event.points,
        who=Who(event.seat),
        suit=TERMS[event.suit],
    )


def _mending(event: events.Recovered) -> Message:
    who = Who(event.seat)
    return {
        "mental": _("Sleep mends a point of {who}’s mental damage.", who=who),
        "social": _("Being forgotten mends a point of {who}’s social damage.", who=who),
        "spiritual": _("Reassurance mends a point of {who}’s spiritual damage.", who=who),
        "physical": _("Medical care mends a point of {who}’s physical damage.", who=who),
    }[event.suit]


def _cure(event: events.Recovered) -> Message:
    who = Who(event.seat)
    return {
        "mental": _("Sleep mends the last of {who}’s mental damage.", who=who),
        "social": _("Being forgotten mends the last of {who}’s social damage.", who=who),
        "spiritual": _("Reassurance mends the last of {who}’s spiritual damage.", who=who),
        "physical": _("Medical care mends the last of {who}’s physical damage.", who=who),
    }[event.suit]


def as_character(seat: Seat, character: events.Character) -> Words:
    """A player, with as much of their character's name and competencies as is filled in."""
    who: Words = Who(seat)
    if character.name:
        who = _("{who} as {character}", who=who, character=character.name)
    if character.competencies:
        who = _("{who} ({competencies})", who=who, competencies=listed(character.competencies))
    return who
