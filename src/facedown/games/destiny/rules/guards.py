"""What stands in the way of each move, judged from the view of the seat that would make it."""

from facedown.engine.base import Role, Seat
from facedown.engine.cards import Card
from facedown.engine.guards import Objection, objection
from facedown.engine.words import Message, _
from facedown.games.destiny.state import PLAYER, STORYTELLER
from facedown.games.destiny.suits import Suit
from facedown.games.destiny.terms import TERMS
from facedown.games.destiny.view import DestinyView


def against_title(view: DestinyView) -> Objection | None:
    return _against_role(view, STORYTELLER, _("Only the Storyteller can give the story a title."))


def against_creating(view: DestinyView, strong: Suit, weak: Suit) -> Objection | None:
    if found := _against_role(view, PLAYER, _("Only a player can create a character.")):
        return found
    if view.seat in view.players:
        return objection("already_created", _("You already have a character."))
    if strong == weak:
        return objection("same_suit", _("Your strong suit and your weak suit must be different."))
    return None


def against_describing(view: DestinyView) -> Objection | None:
    return _against_player(view, _("Only a player can describe a character."))


def against_damage(view: DestinyView, player: Seat) -> Objection | None:
    return _against_storyteller(view, player, _("Only the Storyteller can deal damage."))


def against_recovery(view: DestinyView, player: Seat, suit: Suit) -> Objection | None:
    if found := _against_storyteller(view, player, _("Only the Storyteller can mend damage.")):
        return found
    if not view.players[player].damage[suit]:
        unhurt = _("That character has no {suit} damage to mend.", suit=TERMS[suit])
        return objection("no_damage", unhurt)
    return None


def against_proposing(view: DestinyView) -> Objection | None:
    return _against_player(view, _("Only a player can try something."))


def against_dismissing(view: DestinyView, player: Seat) -> Objection | None:
    only = _("Only the Storyteller can put a proposal aside for someone else.")
    if found := _against_either(view, player, only):
        return found
    if view.players[player].proposal is None:
        return objection("no_proposal", _("That player has not proposed anything."))
    return None


def against_challenging(view: DestinyView, player: Seat) -> Objection | None:
    if found := _against_storyteller(view, player, _("Only the Storyteller can set a challenge.")):
        return found
    if view.players[player].challenge:
        return objection("already_challenged", _("That player has a challenge to answer first."))
    return None


def against_withdrawing(view: DestinyView, player: Seat) -> Objection | None:
    only = _("Only the Storyteller can withdraw a challenge.")
    return _against_storyteller(view, player, only) or _against_unchallenged(view, player)


def against_playing(view: DestinyView, card: Card) -> Objection | None:
    only = _("Only a player can play a card.")
    return _against_answering(view, only) or _against_card(view, card)


def against_invoking(view: DestinyView, player: Seat) -> Objection | None:
    only = _("Only the Storyteller can invoke a competency for someone else.")
    if found := _against_either(view, player, only) or _against_unchallenged(view, player):
        return found
    if view.challenge_of(player).invoked:
        return objection("already_eased", _("Only one competency or item counts in a challenge."))
    return _against_another_step(view, player)


def against_easing(view: DestinyView) -> Objection | None:
    return (
        _against_answering(view, _("Only a player can spend a bennie."))
        or _against_spending(view)
        or _against_another_step(view, view.me)
    )


def against_conceding(view: DestinyView) -> Objection | None:
    if found := _against_answering(view, _("Only a player can concede a challenge.")):
        return found
    if not view.players[view.me].spent:
        return objection("must_play", _("You can only concede with no cards and none to draw."))
    return None


def against_refreshing(view: DestinyView) -> Objection | None:
    if found := _against_player(view, _("Only a player can refresh a hand.")):
        return found
    sheet = view.players[view.me]
    if sheet.spent:
        return objection("nothing_to_draw", _("Your damage leaves you no cards to draw."))
    if not sheet.can_refresh:
        early = _("Only an empty hand is refilled. Play your cards first.")
        return objection("hand_not_empty", early)
    return None


def against_swapping(view: DestinyView, card: Card) -> Objection | None:
    return (
        _against_player(view, _("Only a player can swap a card."))
        or _against_spending(view)
        or _against_card(view, card)
    )


def _against_role(view: DestinyView, role: Role, only: Message) -> Objection | None:
    return None if view.role == role.id else objection("wrong_role", only)


def _against_player(view: DestinyView, only: Message) -> Objection | None:
    """For what a player does with their own character."""
    if found := _against_role(view, PLAYER, only):
        return found
    if view.seat not in view.players:
        return objection("no_character", _("Create your character first."))
    return None


def _against_storyteller(view: DestinyView, player: Seat, only: Message) -> Objection | None:
    """For what the storyteller does to a character."""
    return _against_role(view, STORYTELLER, only) or _against_stranger(view, player)


def _against_either(view: DestinyView, player: Seat, only: Message) -> Objection | None:
    """For what a player may do for themselves, and the storyteller for anyone."""
    if view.seat == player:
        return _against_stranger(view, player)
    return _against_storyteller(view, player, only)


def _against_stranger(view: DestinyView, player: Seat) -> Objection | None:
    if player not in view.players:
        return objection("wrong_seat", _("That is not a player with a character."))
    return None


def _against_answering(view: DestinyView, only: Message) -> Objection | None:
    return _against_player(view, only) or _against_unchallenged(view, view.me)


def _against_unchallenged(view: DestinyView, player: Seat) -> Objection | None:
    if view.players[player].challenge is None:
        return objection("no_challenge", _("That character is not facing a challenge."))
    return None


def _against_another_step(view: DestinyView, player: Seat) -> Objection | None:
    if not view.challenge_of(player).takes_a_step(view.options):
        once = _("This challenge has already been made easier, and one step is all that it gets.")
        return objection("already_eased", once)
    return None


def _against_spending(view: DestinyView) -> Objection | None:
    if view.players[view.me].bennies:
        return None
    if view.options.jokers:
        return objection("no_bennie", _("You have no bennie. Playing an ace or a joker gains one."))
    return objection("no_bennie", _("You have no bennie. Playing an ace gains one."))


def _against_card(view: DestinyView, card: Card) -> Objection | None:
    if card not in view.hand:
        return objection("no_such_card", _("That card is not in your hand."))
    return None
