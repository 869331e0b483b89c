from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction as F
from itertools import accumulate
from statistics import fmean, median_grouped

from papers.authoring.checks import (
    crossing,
    least,
    near,
)
from papers.authoring.family import (
    CASE_STUDY,
    EASY,
    HARD,
    LONG,
    MCQ,
    MEDIUM,
    SHORT,
    VERY_SHORT,
    Chapter,
    Dice,
    WorkedQuestion,
    case,
    mcq,
    need,
    written,
)
from papers.authoring.notation import value
from papers.authoring.numbers import (
    commas,
    dec,
    ends,
    table,
)
from papers.diagrams.charts import Histogram

chapter = Chapter("Statistics")
MEAN, MEDIAN, MODE = "Mean of Grouped Data", "Median of Grouped Data", "Mode of Grouped Data"
SURVEYS = (  # what was measured, of whom, its heading, and the first class's start and width
    ("marks in a test", "students", "Marks", 0, 10),
    ("ages", "visitors to a clinic", "Age (years)", 10, 10),
    ("daily wages", "workers", "Wage (₹)", 400, 50),
    ("heights", "saplings", "Height (cm)", 20, 10),
    ("monthly use of electricity", "homes", "Units", 60, 20),
    ("times of travel to school", "children", "Minutes", 0, 10),
)


@dataclass(frozen=True)
class Data:
    about: str
    heading: str
    start: int
    width: int
    counts: list[int]

    def low(self, index: int) -> int:
        return self.start + index * self.width

    def name(self, index: int) -> str:
        return f"{self.low(index)}–{self.low(index + 1)}"

    def shown(self, counts: Sequence[object] = ()) -> str:
        return table([self.heading, *map(self.name, range(len(self.counts)))], ["Frequency", *(counts or self.counts)])

    @property
    def total(self) -> int:
        return sum(self.counts)

    @property
    def marks(self) -> list[int]:
        return [self.low(index) + self.width // 2 for index in range(len(self.counts))]

    @property
    def one_by_one(self) -> list[int]:
        """Each observation at its class mark, for the standard library to work on."""
        return [mark for mark, count in zip(self.marks, self.counts, strict=True) for _ in range(count)]

    @property
    def weighted(self) -> int:
        return sum(mark * count for mark, count in zip(self.marks, self.counts, strict=True))

    @property
    def middle(self) -> int:
        return next(i for i, so_far in enumerate(accumulate(self.counts)) if 2 * so_far > self.total)

    @property
    def peak(self) -> int:
        return self.counts.index(max(self.counts))

    def median(self) -> tuple[str, str]:
        """Its value and its working."""
        i, half = self.middle, F(self.total, 2)
        before = sum(self.counts[:i])
        found = self.low(i) + (half - before) / self.counts[i] * self.width
        need(ends(found), before != half)
        return dec(
            found
        ), f"The median is ${self.low(i)} + ({dec(half)} - {before})/{self.counts[i]} × {self.width} = {dec(found)}$."

    def mode(self) -> tuple[str, str]:
        before, most, after = self.counts[self.peak - 1 : self.peak + 2]
        found = self.low(self.peak) + F(most - before, 2 * most - before - after) * self.width
        need(ends(found))
        return (
            dec(found),
            f"The mode is ${self.low(self.peak)} + ({most} - {before})/({2 * most} - {before} - {after}) × "
            f"{self.width} = {dec(found)}$.",
        )

    def mode_by_drawing(self) -> float:
        """Where the lines across the top of the histogram's tallest bar cross."""
        (before, most, after), left, right = (
            self.counts[self.peak - 1 : self.peak + 2],
            self.low(self.peak),
            self.low(self.peak + 1),
        )
        return crossing(complex(left, before), complex(right, most), complex(left, most), complex(right, after)).real


def _data(r: Dice, classes: int = 5) -> Data:
    """With one peak, away from the ends."""
    what, who, heading, start, width = r.pick(*SURVEYS)
    peak, total = r(1, classes - 2), r.pick(40, 50, 60, 80, 100)
    counts = [max(2, total // classes + r(-2, 2) + 3 - 3 * abs(index - peak)) for index in range(classes)]
    counts[peak] += total - sum(counts)
    need(all(count < counts[peak] for index, count in enumerate(counts) if index != peak))
    return Data(f"the {what} of {total} {who}", heading, start, width, counts)


@chapter.family("mathematics.statistics.empirical_relation", MCQ, EASY, MODE, "remember")
def empirical_relation(r: Dice) -> WorkedQuestion:
    mean = r(12, 60)
    median = mean + r.signed(1, 4)
    mode = 3 * median - 2 * mean
    return mcq(
        f"A distribution has the mean {mean} and the median {median}. By the empirical relation, its mode is",
        mode,
        [3 * mean - 2 * median, 2 * median - mean, dec(F(mean + median, 2)), 3 * median - mean],
        f"Mode = 3 median − 2 mean: $3 × {median} - 2 × {mean} = {mode}$.",
        check=lambda v: mean - v == 3 * (mean - median),
    )


@chapter.family("mathematics.statistics.median_class", MCQ, MEDIUM, MEDIAN, "understand")
def median_class(r: Dice) -> WorkedQuestion:
    data = _data(r, 6)
    need(data.middle != data.peak, 2 * sum(data.counts[: data.middle]) != data.total)
    return mcq(
        f"The table shows {data.about}. Which is the median class?{data.shown()}",
        data.name(data.middle),
        [data.name(i) for i in (data.peak, 2, 3, 1, 4)],
        f"The cumulative frequencies are {commas(accumulate(data.counts))}. Half of {data.total} is first passed in "
        f"{data.name(data.middle)}.",
        check=data.name(data.marks.index(data.one_by_one[data.total // 2])),
        show="{}",
    )


@chapter.family("mathematics.statistics.corrected_mean", MCQ, HARD, MEAN, "analyse")
def corrected_mean(r: Dice) -> WorkedQuestion:
    n, mean, wrong, shift = r.pick(10, 20, 25, 40), r(30, 60), r(21, 49), F(r(1, 4), 2)
    right = wrong + n * shift
    need(right.denominator == 1, right < 100)
    return mcq(
        f"The mean of {n} scores was worked out as {mean}. It was then found that a score of {right} had been copied "
        f"as {wrong}. The correct mean is",
        dec(mean + shift),
        [dec(v) for v in (mean - shift, mean + right / n, mean + right - wrong, mean)],
        f"The true total is ${n * mean} - {wrong} + {right} = {n * mean + right - wrong}$. Divide it by {n}.",
        check=fmean([right, 2 * mean - wrong, *[mean] * (n - 2)]),
    )


@chapter.family("mathematics.statistics.mode_from_a_histogram", VERY_SHORT, EASY, MODE)
def mode_from_a_histogram(r: Dice) -> WorkedQuestion:
    data = _data(r)
    mode, working = data.mode()
    return written(
        f"The histogram shows {data.about}. Find the mode.",
        mode,
        f"The modal class is {data.name(data.peak)}, and the mode is $l + (f_1 - f_0)/(2f_1 - f_0 - f_2) × h$.",
        working,
        check=data.mode_by_drawing(),
        figure=Histogram(
            start=data.start, width=data.width, frequencies=[*data.counts], across=data.heading, up="Frequency"
        ),
        spoken=f"The table shows {data.about}. Find the mode.{data.shown()}",
    )


@chapter.family("mathematics.statistics.mean_of_grouped_data", SHORT, EASY, MEAN)
def mean_of_grouped_data(r: Dice) -> WorkedQuestion:
    data = _data(r)
    mean = F(data.weighted, data.total)
    need(ends(mean))
    products = (mark * count for mark, count in zip(data.marks, data.counts, strict=True))
    return written(
        f"Find the mean of this distribution of {data.about}.{data.shown()}",
        dec(mean),
        f"The class marks are {commas(data.marks)}.",
        f"$Σfx = {' + '.join(map(str, products))} = {data.weighted}$.",
        f"The mean is $Σfx/Σf = {data.weighted}/{data.total} = {dec(mean)}$.",
        check=fmean(data.one_by_one),
    )


@chapter.family("mathematics.statistics.frequency_from_the_mean", SHORT, MEDIUM, MEAN, "analyse")
def frequency_from_the_mean(r: Dice) -> WorkedQuestion:
    data, i = _data(r), r.pick(0, 1, 3, 4)
    mean, f, mark = F(data.weighted, data.total), data.counts[i], data.marks[i]
    need(mean.denominator <= 2, abs(mark - mean) > 3)
    rest, weight = data.total - f, data.weighted - f * mark
    return written(
        f"The mean of the following distribution is {dec(mean)}. Find the missing frequency "
        f"$f$.{data.shown([*data.counts[:i], '$f$', *data.counts[i + 1 :]])}",
        f,
        f"With the class marks {commas(data.marks)}, $Σf_i = {rest} + f$ and $Σf_ix_i = {weight} + {mark}f$.",
        f"So ${weight} + {mark}f = {dec(mean)}({rest} + f)$.",
        f"${dec(abs(mark - mean))}f = {dec(abs(mean * rest - weight))}$, so $f = {f}$.",
        check=least(lambda n: near(fmean([x for x in data.one_by_one if x != mark] + [mark] * n), mean)),
        show="$f = {}$",
        given={"f": f},
    )


@chapter.family("mathematics.statistics.frequencies_from_the_median", LONG, HARD, MEDIAN, "analyse")
def frequencies_from_the_median(r: Dice) -> WorkedQuestion:
    data = _data(r, 6)
    need(2 <= data.middle <= 3)
    (median, _), i, (a, x, c, d, y, f) = data.median(), data.middle, data.counts
    before = sum(data.counts[:i]) - x
    return written(
        f"The table shows {data.about}. The median is {median}. Find the missing frequencies $x$ and "
        f"$y$.{data.shown([a, '$x$', c, d, '$y$', f])}",
        (x, y),
        f"The frequencies add up to {data.total}, so $x + y = {x + y}$.",
        f"The median class is {data.name(i)}, and the cumulative frequency before it is ${before} + x$.",
        f"So ${median} = {data.low(i)} + ({data.total // 2} - ({before} + x))/{data.counts[i]} × {data.width}$.",
        f"This gives $x = {x}$.",
        f"Then $y = {x + y} - {x} = {y}$.",
        check=lambda x, y: (
            a + x + c + d + y + f == data.total
            and near(
                median_grouped(Data("", "", data.start, data.width, [a, x, c, d, y, f]).one_by_one, data.width),
                value(median),
            )
        ),
        show="$x = {}$, $y = {}$",
        given={"x": x, "y": y},
    )


@chapter.family("mathematics.statistics.mean_and_median", LONG, EASY, MEDIAN)
def mean_and_median(r: Dice) -> WorkedQuestion:
    data = _data(r)
    (median, working), mean, assumed = data.median(), F(data.weighted, data.total), data.marks[2]
    need(ends(mean))
    steps = sum((index - 2) * count for index, count in enumerate(data.counts))
    return written(
        f"A survey recorded {data.about}. Calculate the mean and the median.{data.shown()}",
        (dec(mean), median),
        f"The class marks are {commas(data.marks)}. Take $a = {assumed}$, $h = {data.width}$ and $u = (x - a)/h$.",
        f"$Σfu = {steps}$ and $Σf = {data.total}$.",
        f"The mean is ${assumed} + {data.width} × ({steps})/{data.total} = {dec(mean)}$.",
        f"The cumulative frequencies are {commas(accumulate(data.counts))}, so the median class is "
        f"{data.name(data.middle)}.",
        working,
        check=(fmean(data.one_by_one), median_grouped(data.one_by_one, data.width)),
        show="Mean {}, median {}",
    )


@chapter.family("mathematics.statistics.students_survey", CASE_STUDY, MEDIUM, MEDIAN)
def students_survey(r: Dice) -> WorkedQuestion:
    data, k = _data(r), r(2, 4)
    (median, of_median), (mode, of_mode) = data.median(), data.mode()
    return case(
        f"For a project on their neighbourhood, a group of students spent a week recording {data.about}. The list was "
        "too long to make sense of, so they grouped it into classes of equal width. Their report is to be read by "
        "the residents' association, which wants one or two typical values rather than the whole table. The students "
        f"decide to give the median and the mode.{data.shown()}",
        written(
            "Write the modal class.",
            data.name(data.peak),
            f"It has the greatest frequency, {max(data.counts)}.",
            check=data.name(data.marks.index(Counter(data.one_by_one).most_common(1)[0][0])),
            show="{}",
        ),
        written(
            f"How many of the values are less than {data.low(k)}?",
            sum(data.counts[:k]),
            f"${' + '.join(map(str, data.counts[:k]))} = {sum(data.counts[:k])}$.",
            check=sum(x < data.low(k) for x in data.one_by_one),
        ),
        written(
            "Find the median.",
            median,
            f"The median class is {data.name(data.middle)}.",
            of_median,
            check=median_grouped(data.one_by_one, data.width),
        ),
        written(
            "Find the mode.",
            mode,
            "The mode is $l + (f_1 - f_0)/(2f_1 - f_0 - f_2) × h$.",
            of_mode,
            check=data.mode_by_drawing(),
        ),
        figure=Histogram(
            start=data.start, width=data.width, frequencies=[*data.counts], across=data.heading, up="Frequency"
        ),
    )


@chapter.family("mathematics.statistics.mean_after_a_change", MCQ, EASY, MEAN, "understand")
def mean_after_a_change(r: Dice) -> WorkedQuestion:
    n, mean, k = r(8, 25), r(12, 40), r(2, 6)
    return mcq(
        f"The mean of {n} numbers is {mean}. If {k} is added to each of them, the new mean is",
        mean + k,
        [mean, mean + n * k, mean * k],
        f"The total rises by ${n} × {k}$, so the mean rises by {k}.",
        check=fmean(x + k for x in [mean - 3, mean + 3, *[mean] * (n - 2)]),
    )


@chapter.family("mathematics.statistics.modal_class_from_running_totals", MCQ, MEDIUM, MODE, "analyse")
def modal_class_from_running_totals(r: Dice) -> WorkedQuestion:
    data = _data(r)
    shown = table([data.heading, *(f"Below {data.low(i)}" for i in range(1, 6))], ["Number", *accumulate(data.counts)])
    return mcq(
        f"The table gives {data.about}. What is the modal class?{shown}",
        data.name(data.peak),
        [data.name(i) for i in (4, data.peak + 1, data.peak - 1, 0, 2)],
        f"Subtracting gives the frequencies {commas(data.counts)}.",
        check=data.name(data.marks.index(Counter(data.one_by_one).most_common(1)[0][0])),
        show="{}",
    )


@chapter.family("mathematics.statistics.mean_of_two_groups", VERY_SHORT, MEDIUM, MEAN)
def mean_of_two_groups(r: Dice) -> WorkedQuestion:
    (m, n), (a, b) = r.sample(range(20, 45, 5), 2), r.sample(range(52, 80, 2), 2)
    mean = F(m * a + n * b, m + n)
    need(ends(mean, 1))
    return written(
        f"In a test, the {m} students of one section have the mean mark {a}, and the {n} of another have the mean "
        f"mark {b}. Find the mean mark of all of them together.",
        dec(mean),
        f"The marks total ${m} × {a} + {n} × {b} = {m * a + n * b}$.",
        f"The mean is ${m * a + n * b}/{m + n} = {dec(mean)}$.",
        check=fmean([a] * m + [b] * n),
    )


@chapter.family("mathematics.statistics.frequency_from_the_mode", VERY_SHORT, MEDIUM, MODE, "analyse")
def frequency_from_the_mode(r: Dice) -> WorkedQuestion:
    data = _data(r)
    mode, i = data.mode()[0], data.peak
    before, most, after = data.counts[i - 1 : i + 2]
    need(F(mode).denominator == 1)
    return written(
        f"The mode of this distribution is {mode}. Find the frequency "
        f"$f$.{data.shown([*data.counts[: i + 1], '$f$', *data.counts[i + 2 :]])}",
        after,
        f"The modal class is {data.name(i)}, so ${mode} = {data.low(i)} + ({most} - {before})/({2 * most} - {before} "
        f"- f) × {data.width}$.",
        f"So ${2 * most - before} - f = {2 * most - before - after}$.",
        check=lambda f: near(
            replace(data, counts=[*data.counts[: i + 1], f, *data.counts[i + 2 :]]).mode_by_drawing(), int(mode)
        ),
        show="$f = {}$",
        given={"f": after},
    )


@chapter.family("mathematics.statistics.median_from_more_than_totals", SHORT, MEDIUM, MEDIAN)
def median_from_more_than_totals(r: Dice) -> WorkedQuestion:
    data = _data(r)
    median, working = data.median()
    shown = table(
        [data.heading, *(f"{data.low(i)} or more" for i in range(5))],
        ["Number", *(sum(data.counts[i:]) for i in range(5))],
    )
    return written(
        f"The table gives {data.about}. All are below {data.low(5)}. Make a frequency table, and find the "
        f"median.{shown}",
        median,
        f"The classes {data.name(0)}, …, {data.name(4)} have the frequencies {commas(data.counts)}.",
        f"The cumulative frequencies are {commas(accumulate(data.counts))}, so the median class is "
        f"{data.name(data.middle)}.",
        working,
        check=median_grouped(data.one_by_one, data.width),
    )
