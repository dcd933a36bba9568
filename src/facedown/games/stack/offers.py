"""Everything that a seat can do now, worked out from its view alone."""

from collections.abc import Iterator
from functools import lru_cache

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
        yield from _calls(view)
    elif not sheet.placed:
        yield from _placings(view, sheet)
    for contest in view.contests:
        if contest.behind is None:
            yield from _before_the_cards(view, seat, contest)
        else:
            yield from _after_the_cards(view, seat, contest, contest.behind)
    for player, theirs in view.players.items():
        if theirs.proposal and not guards.to_speaking_for(player, seat, gm=sheet is None):
            prompt = f"{theirs.number}.{theirs.proposals}"
            yield Offer(move=moves.Dismiss(player=player, prompt=prompt))
    if sheet:
        if sheet.standing:
            yield _proposing(sheet.number, sheet.proposals, sheet.usable)
        yield _describing(sheet.number, sheet.character.edits)
    yield _setting_premise(view.premise.edits)


def _calls(view: StackView) -> Iterator[Offer]:
    free = guards.free_seats(view)
    for seat, sheet in view.players.items():
        if seat in free:
            yield _calling(seat, f"{sheet.number}.{sheet.calls}", sheet.usable, free)
        elif sheet.out:
            yield Offer(move=moves.DealIn(player=seat, prompt=str(sheet.number)))
    if free:
        move = made(moves.CallResist, players=free[:1], prompt=str(view.calls))
        yield Offer(move=move, choices={"players": free})
    yield _drawing_initiative(view.initiatives, view.initiative or ("Heroes", "Foes"))


def _placings(view: StackView, sheet: Sheet) -> Iterator[Offer]:
    for card in dict.fromkeys(view.hand):
        yield Offer(
            move=moves.Place(card=card, stat=STATS[0], prompt=str(sheet.number)),
            choices={"stat": STATS},
            outcome=Placing(value=low(card), if_kept=high(card)),
            due=True,
        )


def _before_the_cards(view: StackView, seat: Seat, contest: Contest) -> Iterator[Offer]:
    prompt, sheet = str(contest.number), view.sheet
    if sheet and seat in contest.awaited:
        side = contest.side(seat)
        at_risk, last = _burns(view, side, helped=False, lost=True), sheet.on_last_stat
        for stat in (side.stat,) if side.stat else sheet.usable:
            play = play_of(sheet, stat, view.hand)
            move = (
                moves.Act(prompt=prompt)
                if side.acts
                else made(moves.Resist, stat=stat, prompt=prompt)
            )
            stake = Stake(stat=stat, play=play, at_risk=at_risk, last=last)
            yield Offer(move=move, outcome=stake, due=True)
    if not guards.to_withdrawing(contest, seat, gm=sheet is None):
        withdraw = made(moves.Withdraw, player=contest.seats[0], prompt=prompt)
        yield Offer(move=withdraw, choices={"player": contest.seats} if contest.seats[1:] else None)


def _after_the_cards(
    view: StackView, seat: Seat, contest: Contest, behind: Seat
) -> Iterator[Offer]:
    sheet, side = view.sheet, contest.side(behind)
    # Between two players each may fall behind in turn, and that is a new question.
    question = f"{contest.number}.{'a' if side.acts else 'r'}"
    if sheet and not guards.to_entering(view, seat):
        pledged = contest.pledge(seat)
        prompt = f"{question}.{pledged.number}" if pledged else question
        for rescue in _rescues(view, contest, behind, seat, sheet.usable):
            move = made(moves.Help, player=behind, stat=rescue.stat, prompt=prompt)
            yield Offer(move=move, outcome=rescue)
    if seat == behind:
        for pledge in contest.pledges:
            if not guards.to_entering(view, pledge.helper, pledge.stat):
                accept = moves.Accept(helper=pledge.helper, prompt=f"{question}.{pledge.number}")
                (rescue,) = _rescues(view, contest, behind, pledge.helper, (pledge.stat,))
                yield Offer(move=accept, outcome=rescue, due=True)
    if not guards.to_speaking_for(behind, seat, gm=sheet is None):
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
            helper_out=helper_out,
            burns=side.stat if burned else None,
            player_out=burned and on_last_stat,
        )


def _burns(view: StackView, side: Side, *, helped: bool, lost: bool) -> bool:
    harsh = view.options.failed_rescue_burns
    return burns(acts=side.acts, helped=helped, lost=lost, failed_rescue_burns=harsh)


# Offers are asked for by every seat after every move, and most of these are as they were.


@lru_cache(maxsize=1024)
def _calling(seat: Seat, prompt: str, usable: tuple[Stat, ...], free: tuple[Seat, ...]) -> Offer:
    rivals = (None, *[other for other in free if other != seat])
    move = made(moves.CallAction, player=seat, stat=usable[0], prompt=prompt)
    return Offer(move=move, choices={"stat": usable, "against": rivals})


@lru_cache(maxsize=256)
def _drawing_initiative(drawn: int, sides: tuple[str, ...]) -> Offer:
    return Offer(move=moves.Initiative(sides=sides, prompt=str(drawn)))


@lru_cache(maxsize=1024)
def _proposing(sheet: int, proposals: int, usable: tuple[Stat, ...]) -> Offer:
    move = moves.Propose(prompt=f"{sheet}.{proposals}")
    return Offer(move=move, choices={"stat": (None, *usable)})


@lru_cache(maxsize=256)
def _describing(sheet: int, edits: int) -> Offer:
    return Offer(move=moves.Describe(prompt=f"{sheet}.{edits}"))


@lru_cache(maxsize=256)
def _setting_premise(edits: int) -> Offer:
    return Offer(move=moves.SetPremise(prompt=str(edits)))
