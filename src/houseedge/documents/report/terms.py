"""A wager's rules in words and, for the appendix, as the conditions that were analysed."""

import ast

from houseedge.analysis.bet import Bet
from houseedge.display.blocks import Block, Grid, Heading
from houseedge.documents.report.framing import words_of
from houseedge.documents.report.wording import Wording
from houseedge.figures import amount, counted, series
from houseedge.wager import syntax
from houseedge.wager.jackpot_keys import MAIN
from houseedge.wager.model import Outcome, Wager
from houseedge.wager.trees import define_trees


def terms(bet: Bet) -> list[Block]:
    """What the bet is and what it pays. An author's own rule stands in place of our wording."""
    wager, defines = bet.wager, define_trees(bet.wager)
    wording = Wording(bet.game.vocabulary(wager.keys).glossary(), defines)
    worded: list[ast.expr] = []

    def tree(text: str) -> ast.expr:
        worded.append(syntax.parse(text, wager.place)[0])
        return worded[-1]

    def when(outcome: Outcome) -> str:
        if not outcome.is_catch_all:
            return wording.sentence(tree(outcome.when.text))
        if wager.adds and any(pay and pay.net > 0 for pay in outcome.pays):
            return "Always."
        return f"Nothing {'else' if wager.adds else 'above'} matches."

    is_alone = len(wager.paytables) < 2
    outcomes = wager.outcomes if is_alone else wager.listed
    columns = {
        "Outcome": [wager.full_name(outcome) for outcome in outcomes],
        "When": [outcome.rule or when(outcome) for outcome in outcomes],
        "Pays": [outcome.felt.text if is_alone else "" for outcome in outcomes],
        "Envy": [amount(outcome.envy) if outcome.envy else "" for outcome in outcomes],
    }
    settling = _settling(bet)
    if wager.offered.text:
        settling.insert(0, f"The bet is offered only when {wording.say(tree(wager.offered.text))}.")
    blocks: list[Block] = [
        Heading("The wager and its pay table" if is_alone else "The wager"),
        wager.description,
        " ".join(settling),
        " ".join([*_sale(wager), *_jackpot(wager)]),
        Grid.of(columns, words=(0, 1)),
        *(
            f"“{name.replace('_', ' ')}” means: {wording.say(each)}."
            for name, each in _used(defines, worded).items()
        ),
        f"Source of the terms: {wager.source}" if wager.source else "",
    ]
    return [block for block in blocks if block]


def conditions(wager: Wager) -> list[Block]:
    """Each condition as it was written."""
    rows = [[wager.full_name(each), each.when.text or "(none)"] for each in wager.listed]
    rows += [["The bet is offered", wager.offered.text]] if wager.offered.text else []
    rows += [[f"“{name}” is", ast.unparse(tree)] for name, tree in define_trees(wager).items()]
    return [Grid([wager.name, "Condition"], rows, words=(0, 1))]


def _used(defines: dict[str, ast.expr], trees: list[ast.expr]) -> dict[str, ast.expr]:
    """The wager's own names that these trees use, directly or through one another."""
    used: dict[str, ast.expr] = {}
    waiting = list(trees)
    while waiting:
        names = {node.id.lower() for node in ast.walk(waiting.pop()) if isinstance(node, ast.Name)}
        new = {name: tree for name, tree in defines.items() if name in names - used.keys()}
        used, waiting = used | new, [*waiting, *new.values()]
    return used


def _settling(bet: Bet) -> list[str]:
    wager, said = bet.wager, words_of(bet).terms()
    if len(wager.parts) > 1:
        shares = series([f"{part.stake} on {part.name}" for part in wager.parts])
        said.append(
            f"The stake is split: {shares}. In each part, the first match from the top pays."
        )
    elif wager.adds:
        said.append("Every outcome that matches is paid, and the pays add up.")
    elif len(wager.listed) > 1:
        said.append("The first outcome from the top that matches settles it.")
    if not bet.game.stays_up(wager.keys):
        said.append(f"If none matches, the {'part' if len(wager.parts) > 1 else 'bet'} loses.")
    return said


def _sale(wager: Wager) -> list[str]:
    sale, said = wager.sale, []
    if sale.bet:
        said.append(f"The bet is {'fixed at ' if wager.jackpot else ''}{amount(sale.bet)}.")
    if sale.fee:
        when = "is taken from a win" if sale.fee_on_win else "is paid first, and returned on a push"
        said.append(f"A fee of {amount(sale.fee * 100)}% of the bet {when}.")
    if sale.max_payout:
        aside = ", jackpots aside" if wager.jackpot else ""
        said.append(f"One bet wins at most {amount(sale.max_payout)}{aside}.")
        said += [] if sale.bet else ["The figures are for a bet too small to reach that."]
    if sale.chip:
        fee = ", and so is the fee, but to one chip at least" if sale.fee else ""
        said.append(f"A win is rounded down to chips of {amount(sale.chip)}{fee}.")
    if any(pay and pay.prize for outcome in wager.listed for pay in outcome.pays):
        said.append("With a prize in money or from a meter, the stake is not returned.")
    return said


def _jackpot(wager: Wager) -> list[str]:
    if not wager.jackpot:
        return []
    said = []
    for meter in wager.jackpot.meters:
        name = "The meter" if meter.name == MAIN else f"The {meter.name} meter"
        facts = [f"stands at {amount(meter.amount)}"]
        if meter.contribution is not None:
            facts.append(f"gains {amount(meter.contribution * 100)}% of each bet")
        if meter.seed is not None:
            facts.append(f"starts again at {amount(meter.seed)} once all of it is won")
        said.append(f"{name} {series(facts)}.")
    if wager.jackpot.meters or wager.has_envy:
        how = (
            "All players win together, and share an award from a meter"
            if wager.jackpot.shared
            else "Each player has a result of their own"
        )
        said.append(f"{how}. The figures are for {counted(wager.sale.players, 'player')}.")
    if any(outcome.envy for outcome in wager.outcomes):
        said.append("Envy is money that goes to each of the other players.")
    return said
