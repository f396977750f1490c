"""Finding the figures in the listings that a wished amount is about."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tools.arrays import Mask, Numbers, Scores
from tools.attributes.attribute_file import Figures
from tools.attributes.quantities import WHOLE_PRODUCT, StatedIn
from tools.catalog.catalog import Catalog
from tools.language.units import COUNTS, LOAD, SIDES, UNITS, UP_TO, Unit, readings_of
from tools.wishes import Amount

_OF_THE_WHOLE = SIDES | {"weight", "capacity"}
# The 700 of "700C wheel, 50 mm" is not the depth of its rim.
_SAME_SCALE = 4.0
_ANOTHER_SCALE = 12.0
_DAYS_APART = 100.0
_AFTER_THE_REST = 100
_LEAST_TELLING = 13
_OPTION = -len(StatedIn) + 0.5
"""The rank of a variant's own option: after a labelled one, and before all else."""


class Stated(NamedTuple):
    """A figure for an offer in each place, in the unit that was asked in."""

    offers: Numbers
    low: Scores
    high: Scores
    is_converted: Mask
    written: list[str]


@lru_cache(maxsize=128)
def stated_for(catalog: Catalog, amount: Amount) -> Stated:
    """For each offer, the figures from the best source that speaks of this amount."""
    unit = UNITS.get(amount.unit or "")
    parts = [_ranked(catalog, amount, reading) for reading in (readings_of(unit) if unit else [None])]
    if (
        unit
        and UP_TO not in amount.labels
        and amount.low == amount.high
        and (amount.low or 0) >= _LEAST_TELLING
    ):
        parts.append(_bare(catalog, amount))
    offers, ranks, low, high, is_converted, written = (
        np.concatenate(column) for column in zip(*parts, strict=True)
    )
    best = np.full(len(catalog.columns.offer_product), np.inf)
    np.minimum.at(best, offers, ranks)
    kept = ranks == best[offers]
    return Stated(offers[kept], low[kept], high[kept], is_converted[kept], written[kept].tolist())


def _bare(catalog: Catalog, amount: Amount) -> tuple[np.ndarray, ...]:
    """Names and options often leave out the unit: "27.2 Seatpost", "Size: 54"."""
    figures = catalog.attributes.bare_figures
    rows, offers = _by_offer(
        catalog,
        figures,
        np.flatnonzero(
            (figures.low == amount.low) & np.isin(figures.source, (StatedIn.OPTION, StatedIn.NAME))
        ),
    )
    ranks = np.where(figures.source[rows] == StatedIn.OPTION, _OPTION, 0.5)
    return (
        offers,
        ranks,
        figures.low[rows],
        figures.low[rows],
        np.zeros(len(rows), bool),
        np.array(figures.written, object)[rows],
    )


def _ranked(catalog: Catalog, amount: Amount, unit: Unit | None) -> tuple[np.ndarray, ...]:
    figures = catalog.attributes.figures(unit and unit.dimension, () if unit else amount.labels)
    scale = figures.unit_size / unit.size if unit else np.ones(len(figures.low))
    ranks = _ranks(figures, amount, unit, scale) + _AFTER_THE_REST * _is_out_of_scale(figures, amount, scale)
    if unit and unit.dimension == "time":  # Three years of warranty are no hours of battery life.
        ranks[(scale > _DAYS_APART) | (scale * _DAYS_APART < 1)] = np.inf
    if amount.low is None:  # A crate for dogs "up to 90 lb" is not under 20 lb.
        ranks[(figures.low == 0) & (figures.high > 0) & (figures.count_labels([UP_TO]) > 0)] = np.inf
    rows, offers = _by_offer(catalog, figures, np.flatnonzero(np.isfinite(ranks)))
    low, high = figures.low[rows] * scale[rows], figures.high[rows] * scale[rows]
    return (
        offers,
        ranks[rows],
        np.where(low < high, low, 0) if UP_TO in amount.labels else low,
        high,
        scale[rows] != 1,
        np.array(figures.written, object)[rows],
    )


def _is_out_of_scale(figures: Figures, amount: Amount, scale: Scores) -> Mask:
    """Whoever asks for a watch that takes 100 m is not asking about its 43 mm."""
    named = max(amount.low or 0, amount.high or 0, amount.around or 0)
    is_far: Mask = (figures.high * scale * _ANOTHER_SCALE < named) | (
        figures.low * scale > named * _ANOTHER_SCALE
    )
    return is_far & (named > 0)


def _ranks(figures: Figures, amount: Amount, unit: Unit | None, scale: Scores) -> Scores:
    """Lower is better, and a figure that is about something else has an infinite rank."""
    is_exact = amount.low is not None and amount.low == amount.high
    is_a_length = bool(unit and unit.dimension == "length")
    has_a_limit = amount.low is not None or amount.high is not None
    wanted = set(amount.labels) - ({"size"} if is_a_length and len(amount.labels) == 1 else set())
    source = figures.source.astype(float)
    if is_exact or (has_a_limit and wanted & SIDES):  # The name has as much say as a column.
        source[figures.source == StatedIn.COLUMN] = StatedIn.NAME
    elif is_a_length and not wanted:  # A 65-inch television is that size, whatever its depth.
        source[figures.source == StatedIn.COLUMN] = StatedIn.NAME + 0.5
    if UP_TO in wanted:
        is_taken = (figures.count_labels(wanted.union(LOAD)) > 0) | (figures.low < figures.high)
        times = figures.high * scale / (amount.low or 1)
        most = _SAME_SCALE - 1 if is_a_length else _ANOTHER_SCALE
        is_in_scale = (times * _ANOTHER_SCALE >= 1) & (times <= most)
        return np.where(
            is_taken & is_in_scale, np.where(figures.source == StatedIn.OPTION, _OPTION, 0), np.inf
        )
    if not wanted:
        # Skis of "95 mm or more" are not so for being 170 cm long.
        is_beyond = (amount.high is None) & (figures.low * scale > (amount.low or np.inf) * _ANOTHER_SCALE)
        return np.where(
            is_beyond & is_a_length, np.inf, np.where(figures.source == StatedIn.OPTION, _OPTION, source)
        )
    sides = wanted & SIDES
    is_other_side = bool(sides) & (figures.count_labels(SIDES) > 0) & (figures.count_labels(sides) == 0)
    shared = figures.count_labels(wanted)
    # The ounces in "Protein Bar, 2 oz" are the bar's, though they stand beside the word.
    is_beside = (
        (scale == 1)
        | bool(wanted & _OF_THE_WHOLE)
        | (figures.source == StatedIn.COLUMN)
        | bool(unit and unit.dimension != "weight")
    )
    # "RAM: 8 GB" is about nothing else, where "flash memory size" may be.
    says_only_that = (
        (figures.label_counts == shared) & (figures.source != StatedIn.NAME) & bool(unit and not sides)
    )
    closeness = source - len(StatedIn) * shared - says_only_that / 4
    labelled = np.where((shared > 0) & is_beside & ~is_other_side, closeness, np.inf)
    # "20 g of protein" is not the weight in the title, but "175 cm long" may be the size of an option.
    if unit and unit.dimension == "share":  # "100% wool" is not "100% cashmere".
        return labelled
    is_of_the_whole = (
        is_exact or bool(wanted & _OF_THE_WHOLE) or bool(unit and unit.dimension not in ("length", "weight"))
    )
    named = max(amount.low or 0, amount.high or 0, amount.around or 0)
    in_scale = (figures.high * scale * _SAME_SCALE >= named) & (
        figures.low * scale <= (named or np.inf) * _SAME_SCALE
    )
    is_plain = (  # A listing's only such weight or length is the product's own.
        (figures.source != StatedIn.TEXT)
        | is_exact
        | bool(unit and unit.dimension not in ("length", "weight", *COUNTS))
        | (
            (np.bincount(figures.product, in_scale)[figures.product] == 1)
            & (wanted <= {"weight", "length", "thickness"})
        )
    )
    may_stand_in = is_of_the_whole & is_plain & in_scale & ~is_other_side
    ranks: Scores = np.minimum(labelled, np.where(may_stand_in, source, np.inf))
    return np.where(may_stand_in & (figures.source == StatedIn.OPTION), np.minimum(ranks, _OPTION), ranks)


def _by_offer(catalog: Catalog, figures: Figures, rows: Numbers) -> tuple[Numbers, Numbers]:
    """A figure about the whole product holds for each of its offers."""
    columns = catalog.columns
    products, variants = figures.product[rows], figures.variant[rows]
    owned = np.diff(columns.first_offer, append=len(columns.offer_product))[products]
    counts = np.where(variants == WHOLE_PRODUCT, owned, 1)
    within = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
    return np.repeat(rows, counts), np.repeat(
        columns.first_offer[products] + variants.clip(0), counts
    ) + within


def figures_by_product(catalog: Catalog, amount: Amount) -> Scores:
    """Each product's highest figure, or NaN."""
    stated, figures = stated_for(catalog, amount), np.full(catalog.size, np.nan)
    np.fmax.at(figures, catalog.columns.offer_product[stated.offers], stated.high)
    return figures


def usual_unit(catalog: Catalog, aspect: str, products: Numbers) -> str | None:
    """A unit in which to compare these products by their width, weight and the like."""
    units = (
        ["g"]
        if aspect == "weight"
        else ["ml", "gb"]
        if aspect == "capacity"
        else ["cm", "ml", "g"]
        if aspect == "size"
        else ["cm"]
    )
    stating = {
        unit: np.isfinite(figures_by_product(catalog, Amount(unit=unit, labels=(aspect,)))[products]).sum()
        for unit in units
    }
    return max(stating, key=stating.__getitem__) if any(stating.values()) else None


def with_side(catalog: Catalog, number: float, unit_name: str | None, times: int = 1) -> Mask:
    """The offers with this figure in their option or name, or else their text. A column is the outer size.

    A square has the figure twice, which is what `times` is for.
    """
    unit, columns = UNITS.get(unit_name or ""), catalog.columns
    figures = catalog.attributes.figures(None)

    def stating(among: Figures, source: StatedIn) -> Mask:
        as_written = (among.low <= number) & (number <= among.high)
        converted = np.isclose(among.low * among.unit_size, number * unit.size) if unit else False
        rows = np.flatnonzero((as_written | converted) & (among.source == source))
        return np.bincount(_by_offer(catalog, among, rows)[1], minlength=len(columns.offer_product)) >= times

    by_option, by_name = stating(figures, StatedIn.OPTION), stating(figures, StatedIn.NAME)
    by_text = stating(catalog.attributes.figures("length"), StatedIn.TEXT)
    is_an_option = np.logical_or.reduceat(by_option, columns.first_offer)[columns.offer_product]
    is_sized = np.isin(columns.offer_product, figures.product[figures.source != StatedIn.COLUMN])
    has: Mask = by_option | (by_name & ~is_an_option) | (by_text & ~is_sized)
    return has
