"""What everyone is told of each event."""

from facedown.engine.base import Event, Seat
from facedown.engine.words import Told, Tone, Who, Words, listed, told
from facedown.games.destiny import events
from facedown.games.destiny.outcomes import YESES, Difficulty, Outcome
from facedown.games.destiny.suits import Suit, suit_of

VERDICTS: dict[Outcome, str] = {
    "yes_and": "Yes, and…",
    "yes": "Yes.",
    "yes_but": "Yes, but…",
    "no_and": "No, and…",
    "no": "No.",
    "no_but": "No, but…",
}
_MENDED: dict[Suit, str] = {
    "mental": "Sleep",
    "social": "Being forgotten",
    "spiritual": "Reassurance",
    "physical": "Medical care",
}


def tell(event: Event) -> Told | None:
    return _of_challenges(event) or _of_cards(event) or _of_characters(event)


def a_challenge(difficulty: Difficulty, suit: Suit) -> str:
    return f"{'an' if difficulty == 'easy' else 'a'} {difficulty} {suit} challenge"


def _of_challenges(event: Event) -> Told | None:
    match event:
        case events.Proposed():
            return told(Who(event.seat), f" wants to try something{_kind(event.suit)}.")
        case events.Dismissed():
            return told("What ", Who(event.seat), " had in mind goes by without a challenge.")
        case events.Challenged():
            return told(Who(event.seat), f" faces {a_challenge(event.difficulty, event.suit)}.")
        case events.Withdrawn():
            return told("The challenge to ", Who(event.seat), " is withdrawn.")
        case events.Eased():
            means = "spends a bennie" if event.source is None else f"calls on “{event.source}”"
            now = event.difficulty or "easier than easy"
            return told(Who(event.seat), f" {means}, which makes it {now}.")
        case events.Banked():
            again = ", gains a bennie and plays again."
            return told(Who(event.seat), " plays the ", event.card, again)
        case events.Answered():
            tone: Tone = "good" if event.outcome in YESES else "bad"
            return Told(words=(Who(event.seat), *_why(event), VERDICTS[event.outcome]), tone=tone)
    return None


def _kind(suit: Suit | None) -> str:
    return f" {suit}" if suit else ""


def _why(answer: events.Answered) -> Words:
    if answer.card is None:
        return (" needs no card: " if answer.reason == "effortless" else " has no card to play: ",)
    challenge = f"{'an' if answer.difficulty == 'easy' else 'a'} {answer.difficulty} challenge"
    because = {
        "enough": f"high enough for {challenge}",
        "miss": f"too low for {challenge}",
        "low": "too low for any challenge",
        "off_suit": f"a {suit_of(answer.card)} card in a {answer.suit} challenge",
    }
    return (" plays the ", answer.card, f", {because[answer.reason]}: ")


def _of_cards(event: Event) -> Told | None:
    match event:
        case events.Dealt():
            count = len(event.cards)
            return told(Who(event.seat), f" draws {count} card{'s' * (count != 1)}.")
        case events.Swapped():
            return told(Who(event.seat), " spends a bennie to swap the ", event.old, ".")
        case events.Reshuffled():
            return told(f"The {event.suit} pile runs out, and its discards are shuffled back.")
        case events.DeckAdded():
            return told("The company has grown, so another deck is shuffled into the piles.")
        case events.Retired():
            return told(Who(event.seat), "’s cards are discarded unseen.")
    return None


def _of_characters(event: Event) -> Told | None:
    match event:
        case events.Titled() if event.title:
            return told(f"The story is called “{event.title}”.")
        case events.Created():
            suits = f"strong in {event.strong} matters and weak in {event.weak} ones."
            return told(*billing(event.seat, event.character), f" is {suits}")
        case events.Described():
            return told(*billing(event.seat, event.character), " comes into sharper focus.")
        case events.Damaged():
            fewer = "a card" if event.points == 1 else f"up to {event.points} cards"
            hurt = f" takes {event.suit} damage: {fewer} fewer of that suit in each new hand."
            return told(Who(event.seat), hurt, tone="bad")
        case events.Recovered():
            some = "a point" if event.points else "the last"
            mends = f"{_MENDED[event.suit]} mends {some} of "
            return told(mends, Who(event.seat), f"’s {event.suit} damage.", tone="good")
    return None


def billing(seat: Seat, character: events.Character) -> Words:
    """A player, with as much of their character's name and competencies as is filled in."""
    name = (f" as {character.name}",) if character.name else ()
    skills = (" (", listed(character.competencies), ")") if character.competencies else ()
    return (Who(seat), *name, *skills)
