"""Reads a wager file's [[step]]s. A condition is compiled with the names as they are by then."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import lcm

from houseedge.amounts import parse_amount, parse_whole
from houseedge.cards.card import parse_cards
from houseedge.cards.card_names import RANK_HINTS, RANK_NAMES, SUIT_WORDS
from houseedge.errors import InputError, LimitError, Notice, Place, quote, suggest
from houseedge.files.toml import Section
from houseedge.games.cards.steps import hands
from houseedge.games.cards.steps.hands import DealtHand, Run, Slot
from houseedge.games.cards.steps.model import ShownEntry, Step, Steps
from houseedge.wager import lists, logic
from houseedge.wager.condition import Compiler, Site
from houseedge.wager.logic import FALSE, TRUE, Node, number
from houseedge.wager.settlement import only_when
from houseedge.wager.vocabulary import LIST, NUMBER, TEST, Gloss, Raises, Term, Vocabulary

MAX_STEPS = 40
MAX_CARDS = 52  # outside loops
MAX_CHOICES = 12
MAX_RAISE = 1_000
MAX_SEEN = 12  # cards of a hand that a loop has dealt to

KEYS = ("when", "start", "deal", "until", "let", "sees", "choose", "ends", "play")
_EXAMPLES = {
    "start": '{ player = "7" }',
    "deal": "{ player = 2, dealer = 2 }",
    "let": '{ natural = "player.baccarat_total >= 8" }',
    "choose": "{ fold = 0, raise = 1 }",
    "play": '{ raise = "player.of_a_kind >= 2" }',
}
_NEEDS = {"until": "deal", "sees": "choose", "ends": "choose", "play": "choose"}
_RESERVED = ("and", "or", "not", "in", "is", "if", "else", "for", "lambda", "true", "false")
_HAND, _VALUE, _CHOICE = "hand", "value", "choice"
_NAMES = {"start": _HAND, "deal": _HAND, "let": _VALUE, "choose": _CHOICE}
_GIVEN = {_HAND: "is first dealt", _VALUE: "gets its value", _CHOICE: "is chosen"}
_HINTS = {
    **RANK_HINTS,
    "cards": 'In a game of steps, name the hands, as in "player + dealer".',
    **{part: f'Say whose, as in "player.{part}".' for part in DealtHand()},
}


def read_steps(top: Section, defines: Mapping[str, Place]) -> Steps:
    """The steps of a file, which has this [define] table."""
    tables = top.sections("step")
    if len(tables) > MAX_STEPS:
        raise LimitError(f"this passes the limit of {MAX_STEPS} steps.", tables[MAX_STEPS].place())
    for table in tables:
        _check_keys(table)
    reader = _Reader(tables, defines)
    steps = tuple(reader.step(position, table) for position, table in enumerate(tables))
    if not any(step.deal for step in steps):
        cause = f"no step deals a card. Add one with a line like deal = {_EXAMPLES['deal']}."
        raise InputError(cause, top.place("step"))
    last = replace(reader.vocabulary(), raises=_raises(steps), doubts=tuple(reader.doubts))
    return Steps(steps, last, tuple(reader.hazards), reader.unsuited)


def _check_keys(table: Section) -> None:
    for key in table.values.keys() & {"name", "game", "decks", "description", "source", "fee"}:
        cause = f'"{key}" is not a key of a step. Move it above the first one, or remove it.'
        raise InputError(cause, table.place(key))
    table.allow(KEYS, "a step")
    for key, example in _EXAMPLES.items():
        if key in table and not (isinstance(table.values[key], dict) and table.values[key]):
            raise InputError(f"write this like {key} = {example}.", table.place(key))
    for key, needed in _NEEDS.items():
        if key in table and needed not in table:
            cause = f'"{key}" goes with "{needed}". Add a line like {needed} = {_EXAMPLES[needed]}.'
            raise InputError(cause, table.place(key))
    if not _NAMES.keys() & table.values:
        cause = 'this step does nothing. Give it "deal", "start", "let" or "choose".'
        raise InputError(cause, table.place())


def _texts(table: Section, key: str) -> dict[str, Place]:
    """A list of texts, or one alone, each with its place."""
    typed, place = table.values.get(key, []), table.place(key)
    texts = typed if isinstance(typed, list) else [typed]
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f'write this as a list of text, like {key} = ["one", "other"].', place)
    return {text.strip(): replace(place, value=text) for text in texts}


def _too_early(tables: Sequence[Section], defines: Mapping[str, Place]) -> dict[str, str]:
    """Checks the names that the steps give. Returns the error for using each one too early."""
    kinds: dict[str, str] = {}
    early: dict[str, str] = {}
    for n, table in enumerate(tables, 1):
        for key, kind in _NAMES.items():
            for name in table.section(key).values:
                place = table.section(key).place(name)
                if not (name.isidentifier() and name.isascii()) or name in _RESERVED:
                    fix = "Use letters, digits and _, as in third_card."
                    raise InputError(f"{quote(name)} cannot be a name. {fix}", place)
                if kind == _VALUE and name in (*RANK_NAMES, *SUIT_WORDS):
                    raise InputError(f'"{name}" is a name of the language. Choose another.', place)
                if name in defines:
                    raise InputError(f'"{name}" is in [define] too. Rename one.', place)
                if name in kinds and not kinds[name] == kind != _CHOICE:
                    cause = f'"{name}" is already the name of a {kinds[name]}. Choose another.'
                    raise InputError(cause, place)
                kinds[name] = kind
                early.setdefault(
                    name,
                    f'the {kind} "{name}" is used before it {_GIVEN[kind]}, in step {n}. '
                    "Use it after that, or change the order of the steps.",
                )
    return early


class _Reader:
    """Goes through the steps, and holds what each name stands for so far."""

    def __init__(self, tables: Sequence[Section], defines: Mapping[str, Place]) -> None:
        self._defines, self._early = defines, _too_early(tables, defines)
        self._hands: dict[str, DealtHand] = {}
        self._names: dict[str, Term] = {}
        self._lets: list[str] = []
        self._playing, self._cards = TRUE, 0
        self._before_draws: dict[int, Vocabulary] = {}
        self.hazards: list[Site] = []
        self.doubts: list[str] = []
        self.unsuited: dict[str, Place] = {}

    def vocabulary(self) -> Vocabulary:
        """The names as they stand now."""
        early = {name: cause for name, cause in self._early.items() if name not in self._names}
        names, words = (
            {name: term for name, term in known.items() if name not in self._early}
            for known in (RANK_NAMES, SUIT_WORDS)
        )
        names |= self._names
        return Vocabulary("cards", names, words, hands.FUNCTIONS, _HINTS, early=early)

    def _compiler(self) -> Compiler:
        return Compiler(self.vocabulary(), self._defines)

    def _test(self, table: Section, key: str, asked: Node) -> tuple[str, Node]:
        table.text(key)
        condition = self._compiler().condition(table.place(key))
        self.hazards += only_when(asked, condition.hazards)
        return condition.text, condition.test

    def _term(self, place: Place, asked: Node) -> Term:
        term, read = self._compiler().expression(place)
        self.hazards += only_when(asked, read.hazards)
        if term.kind == LIST and not term.hand:
            raise InputError("this is a list, and not a hand or one value.", place)
        return term

    def step(self, position: int, table: Section) -> Step:
        """Reads the next step, and brings the names up to date."""
        step = Step(position, table.place(), runs=self._playing)
        if "when" in table:
            when, test = self._test(table, "when", self._playing)
            step = replace(step, when=when, runs=logic.all_of(self._playing, test))
            self.doubts += self._changed_defines(table.place("when"))
        if "deal" in table and (step.runs is not TRUE or "until" in table):
            self._before_draws[position] = self.vocabulary()
        step = self._let(self._deal(self._start(step, table), table), table.section("let"))
        return self._choose(step, table) if "choose" in table else step

    def _give(self, hand: str, pieces: Sequence[Slot | Run], place: Place) -> None:
        self._cards += len(pieces)
        if self._cards > MAX_CARDS:
            raise LimitError(f"the steps pass the limit of {MAX_CARDS} cards outside loops.", place)
        self._hands[hand] = DealtHand((*self._hands.get(hand, DealtHand()).pieces, *pieces))
        self._names[hand] = self._hands[hand].term(hand)

    def _start(self, step: Step, table: Section) -> Step:
        starts = table.section("start")
        for hand, place in ((hand, starts.place(hand)) for hand in starts.values):
            cards = parse_cards(place.value, place)
            if not cards or any(card.rank is None for card in cards):
                raise InputError('name the card by its rank, like "7" or "Kh".', place)
            for card in cards:
                own = hands.parts_of(hands.number_of(card))
                parts = {part: number(value) for part, value in own.items()}
                parts["card"] = number(own["card"] + hands.DECK)  # not to be taken for a dealt one
                for part in ("suit", "color") if card.suit is None else ():
                    parts[part] = hands.card_facts(f"{step.position} {hand} start")[part]
                    self.unsuited[parts[part].name] = place
                self._give(hand, [Slot(parts, step.runs)], place)
                step = replace(step, start=(*step.start, (hand, card)))
        return step

    def _deal(self, step: Step, table: Section) -> Step:
        deals = table.section("deal")
        for hand, typed in deals.values.items():
            cards = parse_whole(typed, deals.place(hand), 1, MAX_CARDS)
            step = replace(step, deal=(*step.deal, (hand, cards)))
            slots = [Slot(hands.card_facts(slot), step.runs) for slot in step.slots(hand)]
            run = [Run(f"{step.position} {hand}")]
            self._give(hand, run if "until" in table else slots, deals.place(hand))
        if "until" not in table:
            return step
        known = len(self.hazards)
        until, test = self._test(table, "until", step.runs)
        # A loop stops at a fault too, so that the fault is still there to be found at the end.
        stops = logic.any_of(test, *(site.node for site in self.hazards[known:]))
        return replace(step, until=until, stops=stops, place=table.place("until"))

    def _let(self, step: Step, lets: Section) -> Step:
        for name, place in ((name, lets.place(name)) for name in lets.values):
            if not place.value:
                raise InputError(f"write this like let = {_EXAMPLES['let']}.", place)
            term, old = self._term(place, step.runs), self._names.get(name)
            if old and step.runs is not TRUE:
                if old.kind != term.kind or term.fields:
                    cause = f'"{name}" can change only from a number to a number, or a test to a'
                    raise InputError(f"{cause} test. Give this another name.", place)
                term = replace(lists.either(step.runs, term, old), says=term.says)
            elif term.hand and step.runs is not TRUE:
                raise InputError('a hand can be named only in a step with no "when".', place)
            else:
                term = replace(term, present=logic.all_of(step.runs, term.present))
            if term.kind == TEST:  # a test that was never made is false
                term = Term(TEST, logic.all_of(term.present, term.node))
            gloss = Gloss(place.value, name, f"not {name}" if term.kind == TEST else "")
            self._names[name] = replace(term, gloss=gloss, spelling="")
            self._lets.append(name)
            step = replace(step, let=(*step.let, (name, " ".join(place.value.split()))))
        return step

    def _choose(self, step: Step, table: Section) -> Step:
        choices, ends = _choices(table.section("choose")), _texts(table, "ends")
        names = list(choices)
        if "sees" not in table and "play" not in table:
            fix = 'Add a line like sees = ["player"], or sees = [] if nothing new is shown.'
            raise InputError(f"say what the bettor sees. {fix}", table.place("choose"))
        shown = [self._shown(place, step.runs) for place in _texts(table, "sees").values()]
        for name, place in ends.items():
            _check_choice(name.lower(), names, place)
        step = replace(
            step,
            choose=tuple(choices.items()),
            sees=tuple(each.text for each in shown),
            ends=tuple(name.lower() for name in ends),
            chosen=logic.fact(f"{step.position} choice", 0, len(names) - 1),
            shown=tuple(shown),
            seen=tuple(logic.choose(step.runs, x, FALSE) for each in shown for x in each.values),
            named=dict(self._own_values()),
            place=step.place if step.until else table.place("choose"),
        )
        if "play" in table:
            step = self._fixed(step, table.section("play"))
        for n, name in enumerate(names):
            taken = logic.all_of(step.runs, logic.equal(step.chosen, number(n)))
            said = (f"the bettor {verb} {name}" for verb in ("chooses", "does not choose"))
            self._names[name] = Term(TEST, taken, gloss=Gloss("a choice: true once taken", *said))
            if name in step.ends:
                self._playing = logic.all_of(self._playing, logic.negate(taken))
        return step

    def _fixed(self, step: Step, play: Section) -> Step:
        """The step with the author's own play in place of the best."""
        names, undecided, tests = [name for name, _ in step.choose], step.runs, {}
        for name in play.values:
            _check_choice(name, names, play.place(name))
            text, tests[name] = self._test(play, name, undecided)
            undecided = logic.all_of(undecided, logic.negate(tests[name]))
            step = replace(step, play=(*step.play, (name, text)))
        if len(tests) == len(names):
            cause = "leave out one choice, which is taken when no condition holds."
            raise InputError(cause, play.place())
        chosen = number(next(n for n, name in enumerate(names) if name not in tests))
        for name, test in reversed(tests.items()):
            chosen = logic.choose(test, number(names.index(name)), chosen)
        return replace(step, chosen=logic.choose(step.runs, chosen, FALSE))

    def _shown(self, place: Place, asked: Node) -> ShownEntry:
        term, text = self._term(place, asked), " ".join(place.value.split())
        for named in (text, *re.findall(r"\w+\[[-\d ]+\]", text)):
            if (card := _value(named, self.vocabulary(), self._defines)) and card.present is FALSE:
                raise InputError(f"{quote(named)} is not dealt yet, so it cannot be seen.", place)
        if not isinstance(hand := term.hand, DealtHand):
            value = logic.choose(term.present, term.node, FALSE)
            return ShownEntry(
                text, term, (_face(term),) if term.identity else (term.present, value)
            )
        size = len(hand.pieces)
        if any(isinstance(piece, Run) for piece in hand.pieces):
            size = MAX_SEEN
            cause = f"this hand can pass the limit of {size} cards that are seen."
            is_long = logic.all_of(asked, logic.below(number(size), hand.length))
            self.hazards.append(Site(is_long, place, f"{cause} See its total instead."))
        faces = tuple(_face(hand.at(n)) for n in range(size))
        return ShownEntry(text, term, faces, tuple(self._whole_deals(hand.pieces[:size])))

    def _whole_deals(self, pieces: Sequence[Slot | Run]) -> Iterator[str]:
        """The slots of a hand's first cards, while those are always dealt and come as whole hands.

        Such cards may be counted in any order. One that is picked by its position, as in
        "player + dealer[0]", may not: the bettor would be shown the lowest of the dealer's cards.
        """
        unused = {id(piece) for hand in self._hands.values() for piece in hand.pieces}
        for piece in pieces:
            if isinstance(piece, Run) or piece.present is not TRUE or id(piece) not in unused:
                return
            unused.remove(id(piece))
            yield piece.parts["card"].name.removesuffix(".card")

    def _own_values(self) -> Iterator[tuple[str, Term]]:
        for name in (*self._lets, *self._defines):
            term = _value(name, self.vocabulary(), self._defines)
            if term and term.kind in (NUMBER, TEST):
                yield name, term

    def _changed_defines(self, when: Place) -> Iterator[str]:
        """Warns of each [define] in a step's `when` whose value an earlier draw has changed.

        One that names a position, as in "player[2]", is taken to mean the card that was drawn.
        """
        for name in _words(when.value) & self._defines.keys():
            used, now = [name], _value(name, self.vocabulary(), self._defines)
            for each in used:
                used += (_words(self._defines[each].value) & self._defines.keys()) - {*used}
            if any(re.search(r"\w\[\s*\d", self._defines[each].value) for each in used):
                continue
            for position, names in self._before_draws.items():
                if now and (then := _value(name, names, self._defines)) and then.node != now.node:
                    yield Notice(
                        f'"{name}" is read afresh here, so it counts the cards drawn in step '
                        f'{position + 1}. To keep its earlier value, name it in a step\'s "let".',
                        when,
                    )
                    break


def _words(text: str) -> set[str]:
    return set(re.findall(r"(?<![.\w])\w+", text.lower()))


def _value(name: str, names: Vocabulary, defines: Mapping[str, Place]) -> Term | None:
    """What a name stands for at some step, or None if it uses a name that has no value yet."""
    try:
        return Compiler(names, defines).expression(Place("", value=name))[0]
    except InputError:
        return None


def _face(card: Term) -> Node:
    return logic.choose(card.present, logic.add(card.node, TRUE), FALSE)


def _choices(table: Section) -> dict[str, Fraction]:
    if len(table.values) < 2:
        raise InputError(f"give two choices or more, like {_EXAMPLES['choose']}.", table.place())
    if len(table.values) > MAX_CHOICES:
        raise LimitError(f"this passes the limit of {MAX_CHOICES} choices.", table.place())
    choices = {name: parse_amount(x, table.place(name)) for name, x in table.values.items()}
    for name, units in choices.items():
        if not 0 <= units <= MAX_RAISE or units.denominator > 100:
            cause = f"a choice adds from 0 to {MAX_RAISE:,} units, in hundredths at the finest."
            fix = "For a bet that can be taken back, start with the part that must stay."
            raise InputError(f"{cause} {fix}" if units < 0 else cause, table.place(name))
    return choices


def _check_choice(name: str, names: Sequence[str], place: Place) -> None:
    if name not in names:
        cause = f"{quote(name)} is not a choice of this step. {suggest(name, names)}"
        raise InputError(cause, place)


def _raises(steps: Sequence[Step]) -> Raises | None:
    choices = [step for step in steps if step.choose]
    if not choices:
        return None
    per_unit = lcm(*(units.denominator for step in choices for _, units in step.choose))
    if per_unit > 10**6:
        raise LimitError("the choices add too many different fractions.", choices[-1].place)
    added = (
        logic.multiply(
            logic.all_of(step.runs, logic.equal(step.chosen, number(n))), number(int(x * per_unit))
        )
        for step in choices
        for n, (_, x) in enumerate(step.choose)
    )
    read = logic.walk(x for step in steps for x in (step.runs, step.stops, *step.seen))
    read += logic.walk(step.chosen for step in choices if step.play)
    idle = (
        (step.chosen, step.place)
        for step in choices
        if step.is_solved and step.chosen not in read and len(set(dict(step.choose).values())) == 1
    )
    most = sum((max(dict(step.choose).values()) for step in choices), Fraction())
    is_solved = any(step.is_solved for step in choices)
    ends = tuple((step.chosen, step.place) for step in choices[-1:] if step.ends)
    return Raises(logic.add(*added), Fraction(1, per_unit), most, is_solved, tuple(idle), ends)
