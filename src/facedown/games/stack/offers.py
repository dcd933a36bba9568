"""Everything that a seat can do now, worked out from its view alone.

Most of the moves are as they were a move ago. Reusing them with `made` saves about three tenths of
the time that views and offers take.
"""

from collections.abc import Iterator

from facedown.engine.base import Offer, Seat, made
from facedown.games.stack import moves
from facedown.games.stack.outcomes import Loss, Placing, Rescue, Stake
from facedown.games.stack.rules import guards
from facedown.games.stack.state.contest import Contest, Side, burns, play_of, verdict
from facedown.games.stack.state.sheet import STATS, Sheet, Stat, high, low
from facedown.games.stack.view import StackView


def offers(view: StackView) -> Iterator[Offer]:
    seat, sheet = view.seat, view.sheet
    assert seat is not None
    if sheet is None:
        yield from _calls(view, seat)
    elif not sheet.placed:
        yield from _placings(view, seat, sheet)
    for contest in view.contests:
        if contest.behind is not None:
            yield from _after_the_cards(view, seat, contest, contest.behind)
        elif sheet is None or seat in contest.seats:
            yield from _before_the_cards(view, seat, contest)
    for player, theirs in view.players.items():
        if theirs.proposal and not guards.against_dismissing(view, seat, player):
            prompt = f"{theirs.number}.{theirs.proposals}"
            yield Offer(move=made(moves.Dismiss, player=player, prompt=prompt))
    if sheet:
        if not guards.against_proposing(view, seat):
            propose = made(moves.Propose, prompt=f"{sheet.number}.{sheet.proposals}")
            yield Offer(move=propose, choices={"stat": (None, *sheet.usable)})
        yield Offer(move=made(moves.Describe, prompt=f"{sheet.number}.{sheet.character.edits}"))
    yield Offer(move=made(moves.SetPremise, prompt=str(view.premise.edits)))


def _calls(view: StackView, gm: Seat) -> Iterator[Offer]:
    free = guards.free_seats(view)
    for seat, sheet in view.players.items():
        if seat in free:
            usable, prompt = sheet.usable, f"{sheet.number}.{sheet.calls}"
            rivals = (None, *[other for other in free if other != seat])
            call = made(moves.CallAction, player=seat, stat=usable[0], prompt=prompt)
            yield Offer(move=call, choices={"stat": usable, "against": rivals})
        elif not guards.against_dealing_in(view, gm, seat):
            yield Offer(move=made(moves.DealIn, player=seat, prompt=str(sheet.number)))
    if free:
        danger = made(moves.CallResist, players=free[:1], prompt=str(view.calls))
        yield Offer(move=danger, choices={"players": free})
    sides = view.initiative or ("Heroes", "Foes")
    yield Offer(move=made(moves.Initiative, sides=sides, prompt=str(view.initiatives)))


def _placings(view: StackView, seat: Seat, sheet: Sheet) -> Iterator[Offer]:
    for card in dict.fromkeys(view.hand):
        if not guards.against_placing(view, seat, card, view.hand):
            yield Offer(
                move=made(moves.Place, card=card, stat=STATS[0], prompt=str(sheet.number)),
                choices={"stat": STATS},
                outcome=Placing(value=low(card), if_kept=high(card)),
                due=True,
            )


def _before_the_cards(view: StackView, seat: Seat, contest: Contest) -> Iterator[Offer]:
    prompt, sheet, side = str(contest.number), view.sheet, contest.side(seat)
    against_answering = guards.against_acting if side.acts else guards.against_resisting
    if sheet and not against_answering(view, seat):
        at_risk, last = _burns(view, side, helped=False, lost=True), sheet.on_last_stat
        for stat in (side.stat,) if side.stat else sheet.usable:
            play = play_of(sheet, stat, view.hand)
            move = (
                made(moves.Act, prompt=prompt)
                if side.acts
                else made(moves.Resist, stat=stat, prompt=prompt)
            )
            stake = Stake(stat=stat, play=play, at_risk=at_risk, last=last)
            yield Offer(move=move, outcome=stake, due=True)
    if not guards.against_withdrawing(view, seat, contest.seats[0]):
        withdraw = made(moves.Withdraw, player=contest.seats[0], prompt=prompt)
        yield Offer(move=withdraw, choices={"player": contest.seats} if contest.seats[1:] else None)


def _after_the_cards(
    view: StackView, seat: Seat, contest: Contest, behind: Seat
) -> Iterator[Offer]:
    sheet, side = view.sheet, contest.side(behind)
    # Between two players each may fall behind in turn, and that is a new question.
    question = f"{contest.number}.{'a' if side.acts else 'r'}"
    if sheet and not guards.against_helping(view, seat, behind):
        pledged = contest.pledge(seat)
        prompt = f"{question}.{pledged.number}" if pledged else question
        for rescue in _rescues(view, contest, behind, seat, sheet.usable):
            move = made(moves.Help, player=behind, stat=rescue.stat, prompt=prompt)
            yield Offer(move=move, outcome=rescue)
    if (own := contest.pledge(seat)) and not guards.against_retracting(view, seat, behind):
        yield Offer(move=made(moves.Retract, player=behind, prompt=f"{question}.{own.number}"))
    if seat == behind:
        for pledge in contest.pledges:
            if not guards.against_accepting(view, seat, pledge.helper):
                accept = made(
                    moves.Accept, helper=pledge.helper, prompt=f"{question}.{pledge.number}"
                )
                (rescue,) = _rescues(view, contest, behind, pledge.helper, (pledge.stat,))
                yield Offer(move=accept, outcome=rescue, due=True)
    if not guards.against_settling(view, seat, behind):
        burned = _burns(view, side, helped=False, lost=True)
        out = burned and view.players[behind].on_last_stat
        loss = Loss(burns=side.stat if burned else None, out=out)
        settle = made(moves.Settle, player=behind, prompt=question)
        yield Offer(move=settle, outcome=loss, due=seat == behind)


def _rescues(
    view: StackView, contest: Contest, behind: Seat, helper: Seat, stats: tuple[Stat, ...]
) -> Iterator[Rescue]:
    side, sheet = contest.side(behind), view.players[helper]
    base, against = side.total, contest.opponent(behind).total
    helper_out, on_last_stat = sheet.on_last_stat, view.players[behind].on_last_stat
    for stat in stats:
        value = total = result = None
        if slot := sheet.stats[stat]:
            value = slot.value
        elif helper == view.seat:
            value = play_of(sheet, stat, view.hand).value
        if value is not None:
            total = base + value
            result = verdict(total, against)
        burned = _burns(view, side, helped=True, lost=result == "loses")
        yield Rescue(
            stat=stat,
            base=base,
            against=against,
            value=value,
            total=total,
            verdict=result,
            secret=slot is None,
            helper_out=helper_out,
            burns=side.stat if burned else None,
            player_out=burned and on_last_stat,
            at_risk=_burns(view, side, helped=True, lost=True),
        )


def _burns(view: StackView, side: Side, *, helped: bool, lost: bool) -> bool:
    harsh = view.options.failed_rescue_burns
    return burns(acts=side.acts, helped=helped, lost=lost, failed_rescue_burns=harsh)
