"""A wager's rules in words and, for the appendix, as the conditions that were analysed."""

import ast
from collections.abc import Callable

from houseedge.analysis.bet import Bet
from houseedge.display.blocks import Block, Grid, Heading
from houseedge.documents.report.framing import words_of
from houseedge.documents.report.wording import ConditionWording, NoWordsError
from houseedge.errors import Notice, quote
from houseedge.exhibits.sale import meter_name
from houseedge.figures import amount, counted, percent, series
from houseedge.wager import syntax
from houseedge.wager.model import Outcome, Wager
from houseedge.wager.multiplier import Weights
from houseedge.wager.pricing import each_paytable, envy_of
from houseedge.wager.trees import define_trees


class Rules:
    """A wager's conditions in words. An author's own rule stands in place of our wording."""

    def __init__(self, bet: Bet) -> None:
        self._wager, self._defines = bet.wager, define_trees(bet.wager)
        glossary = bet.game.vocabulary(bet.wager.keys).glossary()
        self._wording = ConditionWording({**glossary, **words_of(bet).own_names()}, self._defines)
        self._meanings: dict[str, str] = {}
        self.warnings: list[str] = []

    def when(self, outcome: Outcome) -> str:
        """When an outcome happens. If we have no words for it, the author is asked for some."""
        if outcome.rule:
            return outcome.rule
        if outcome.is_catch_all:
            if self._wager.adds and any(pay and pay.net > 0 for pay in outcome.pays):
                return "Always."
            return f"Nothing {'else' if self._wager.adds else 'above'} matches."
        if said := self._words(outcome.when.text, self._wording.sentence):
            return said
        cause = (
            f"the report has no plain English for {quote(outcome.name)}, and prints its condition. "
            'Give the outcome a line like rule = "Three cards share a rank."'
        )
        self.warnings.append(Notice(cause, outcome.place))
        return f"This condition holds: {outcome.when.text}"

    def say(self, text: str) -> str:
        """An expression within a sentence or, if we have no words for it, as it was written."""
        return self._words(text, self._wording.whole) or text

    def meanings(self) -> list[str]:
        """The meaning of each of the wager's own names that has been said so far."""
        return [f"“{name.replace('_', ' ')}” means: {x}." for name, x in self._meanings.items()]

    def _words(self, text: str, said: Callable[[ast.expr], str]) -> str:
        tree, _ = syntax.parse(text, self._wager.place)
        meanings, waiting = dict(self._meanings), [tree]
        try:
            while waiting:
                names = self._wording.quoted(waiting.pop()) - meanings.keys()
                used = {name: each for name, each in self._defines.items() if name in names}
                meanings |= {name: self._wording.say(each) for name, each in used.items()}
                waiting += used.values()
            words = said(tree)
        except NoWordsError:
            return ""
        self._meanings = meanings
        return words


def terms(bet: Bet, rules: Rules) -> list[Block]:
    """What the bet is and what it pays."""
    wager, is_alone = bet.wager, len(bet.wager.paytables) < 2
    outcomes = wager.outcomes if is_alone else wager.listed
    columns = {
        "Outcome": [wager.full_name(outcome) for outcome in outcomes],
        "When": list(map(rules.when, outcomes)),
        "Multiplied by": [
            rules.say(x.multiplied_by.text) if x.multiplied_by else "" for x in outcomes
        ],
        "Pays": [outcome.felt.text if is_alone else "" for outcome in outcomes],
        "Paid on": [paid_on(wager, outcome) for outcome in outcomes],
        "Envy": [_envy(wager, outcome) for outcome in outcomes],
    }
    blocks: list[Block] = [
        Heading("The wager and its pay table" if is_alone else "The wager"),
        wager.description,
        " ".join(the_bet(bet, rules)),
        " ".join([*jackpot(wager), *_assumed(wager)]),
        *words_of(bet).deal(rules.say),
        Grid.of(columns, words=(0, 1, 2) if wager.multiplier else (0, 1)),
        *rules.meanings(),
        *_multiplier(wager),
    ]
    return [block for block in blocks if block]


def paid_on(wager: Wager, outcome: Outcome) -> str:
    """The stake that a pay applies to, where there can be several."""
    if not wager.has_stake_keys:
        return ""
    stake = {"all": "all staked", "bet": "first bet", "raise": "raise"}[outcome.on]
    return f"{stake}, as a bonus" if outcome.also else stake


def _envy(wager: Wager, outcome: Outcome) -> str:
    """One amount, or a line for each pay table if they differ."""
    found = {each.paytable: envy_of(each, outcome) for each in each_paytable(wager)}
    said = {name: "-" if envy is None else amount(envy) for name, envy in found.items()}
    if len(set(found.values())) > 1:
        return "\n".join(f"{name}: {envy}" for name, envy in said.items())
    return said[wager.paytable].removeprefix("-")


def _multiplier(wager: Wager) -> list[Block]:
    if not wager.multiplier:
        return []

    def grid(title: str, weights: Weights) -> Grid:
        rows = [[f"{number:,}", percent(chance)] for number, chance in weights]
        return Grid([title, "Chance"], rows, words=(), ids=(0,))

    return [
        Heading("The multipliers"),
        " ".join(multipliers(wager)),
        grid("Number struck", wager.multiplier.struck),
        grid("Multiplier", wager.multiplier.times),
    ]


def multipliers(wager: Wager) -> list[str]:
    """How the random multipliers work, if there are any."""
    if not wager.multiplier:
        return []
    kind = next(each.multiplied_by.kind for each in wager.listed if each.multiplied_by)
    return [
        f"Once the bets are made, some of the {wager.multiplier.among:,} different {kind}s are "
        "struck at random, and each draws a multiplier of its own.",
        f"A win is multiplied for each struck {kind} among those that its outcome names, and twice "
        "for one that comes twice. A loss is never multiplied.",
    ]


def conditions(wager: Wager) -> list[Block]:
    """Each condition as it was written, and where the author says that the terms come from."""
    rows = [[wager.full_name(each), each.when.text or "(none)"] for each in wager.listed]
    rows += [["The bet is offered", wager.offered.text]] if wager.offered.text else []
    rows += [[f"“{name}” is", ast.unparse(tree)] for name, tree in define_trees(wager).items()]
    source = [f"Source of the terms: {wager.source}"] if wager.source else []
    return [Grid([wager.name, "Condition"], rows, words=(0, 1)), *source]


def the_bet(bet: Bet, rules: Rules) -> list[str]:
    """When the bet is made, how it is settled, and its terms of sale."""
    offered = bet.wager.offered.text
    when = [f"The bet is offered only when {rules.say(offered)}."] if offered else []
    return [*when, *words_of(bet).terms(), *_settling(bet), *_sale(bet.wager)]


def _settling(bet: Bet) -> list[str]:
    """Which outcomes pay."""
    wager, said = bet.wager, []
    if len(wager.parts) > 1:
        shares = series([f"{part.stake} on {part.name}" for part in wager.parts])
        said.append(
            f"The stake is split: {shares}. In each part, the first match from the top pays."
        )
    elif wager.adds:
        said.append("Every outcome that matches is paid, and the pays add up.")
    elif len(wager.listed) > 1:
        said.append("The first outcome from the top that matches settles it.")
    if any(outcome.also for outcome in wager.outcomes):
        said.append("A bonus is paid as well, wherever it stands, and settles nothing.")
    if any(outcome.on != "all" and not outcome.also for outcome in wager.outcomes):
        said.append("Where a pay is on a part of the stake, the rest comes back.")
    if wager.raises and wager.raises.most:
        said.append("If none matches, all that is staked is lost.")
    elif not bet.game.stays_up(wager.keys):
        said.append(f"If none matches, the {'part' if len(wager.parts) > 1 else 'bet'} loses.")
    return said


def _sale(wager: Wager) -> list[str]:
    """The size of the bet, and any fee, cap or rounding."""
    sale, said = wager.sale, []
    if sale.bet:
        said.append(f"The bet is {'fixed at ' if wager.jackpot else ''}{amount(sale.bet)}.")
    if sale.fee:
        when = "is taken from a win" if sale.fee_on_win else "is paid first, and returned on a push"
        said.append(f"A fee of {amount(sale.fee * 100)}% of the bet {when}.")
    if sale.max_payout:
        aside = ", jackpots aside" if wager.jackpot else ""
        said.append(f"One bet wins at most {amount(sale.max_payout)}{aside}.")
    if sale.chip:
        fee = ", and so is the fee, but to one chip at least" if sale.fee else ""
        said.append(f"A win is rounded down to chips of {amount(sale.chip)}{fee}.")
    if any(pay and pay.prize for outcome in wager.listed for pay in outcome.pays):
        said.append("With a prize in money or from a meter, the stake is not returned.")
    return said


def jackpot(wager: Wager) -> list[str]:
    """How each meter grows, and who gets a prize."""
    if not wager.jackpot:
        return []
    said = []
    for meter in wager.jackpot.meters:
        name, facts = meter_name(meter.name), []
        if meter.contribution is not None:
            facts.append(f"gains {amount(meter.contribution * 100)}% of each bet")
        if meter.seed is not None:
            facts.append(f"starts again at {amount(meter.seed)} once all of it is won")
        said += [f"The {name} {series(facts)}."] if facts else []
        if meter.reserve:
            said.append(
                f"A further {amount(meter.reserve * 100)}% of each bet goes to a hidden reserve, "
                "which joins the meter when it starts again."
            )
    if wager.jackpot.one_seat:
        said.append(
            "All players bet on the same result. A prize that has an envy goes to one of them, "
            "drawn at random; each of the others is paid the envy, and loses the bet."
        )
        if any(each.felt.meter and envy_of(wager, each) is None for each in wager.outcomes):
            said.append("Any other award from a meter is divided among them.")
    elif wager.jackpot.meters or wager.has_envy:
        said.append(
            "All players win together, and share an award from a meter."
            if wager.jackpot.shared
            else "Each player has a result of their own."
        )
    if any(outcome.envy for outcome in wager.outcomes) and not wager.jackpot.one_seat:
        said.append("Envy is money that goes to each of the other players.")
    return said


def _assumed(wager: Wager) -> list[str]:
    """What the figures take to be so, beyond the rules."""
    said = []
    if wager.jackpot:
        meters = wager.jackpot.meters
        said += [f"The {meter_name(x.name)} stands at {amount(x.amount)}." for x in meters]
        said.append(f"The figures are for {counted(wager.sale.players, 'player')}.")
        if any(each.jackpot != wager.jackpot for each in each_paytable(wager)):
            said.append(f"These terms are those of pay table {wager.paytable}.")
    if wager.sale.max_payout and not wager.sale.bet:
        said.append("The figures are for a bet too small to reach the largest win.")
    return said
