package pagedyno.harness.jars;

import static pagedyno.harness.guest.TurnProfiler.PRIMARY;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import pagedyno.harness.jars.JarBenchmark.Slot;
import pagedyno.harness.result.JmhJson;
import pagedyno.harness.result.JmhJson.Score;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;

/**
 * The rounds of one benchmark on both sides. The first is whole, and shows how the others may be run.
 *
 * <pre>
 *               warm-up                                measurement
 * first round   | in turns      | without pauses     | in turns                |
 * whole round   | without pauses                     | in turns                |
 * short round   | without | in turns |                                  a slot that had the first round's ratio
 * </pre>
 */
public final class JarRounds {
    private static final double WARMUP_IN_TURNS = 0.4;

    /** A slot stands for the measurement if its ratio is this near, and each side's own time is not far. */
    private static final double SAME_RATIO = Math.log(1.02);

    private static final double SAME_SPEED = Math.log(1.2);

    /** A side notices its pauses if they change the share of its time in which it waits, or if it works in them. */
    private static final double OTHER_WAITING = 0.04;

    private static final double WORK_BETWEEN_TURNS = 0.03;
    private static final double DRIFT = Math.log(1.3);

    /** What counts of each side's turns, A first. */
    public record Round(List<Turns> sides, boolean isWhole) {
        /** The speed of B by some cost. */
        public double ratio(ToDoubleFunction<Turns> cost) {
            return cost.applyAsDouble(sides.getFirst()) / cost.applyAsDouble(sides.getLast());
        }

        private Round in(Predicate<Slot> wanted, boolean whole) {
            return new Round(sides.stream().map(side -> side.in(wanted)).toList(), whole);
        }
    }

    private final List<JarBenchmark> sides;
    private final Fork.Starter starter;
    private final int cores;
    private final List<Round> rounds = new ArrayList<>();
    private final List<List<String>> jvmArguments = new ArrayList<>(List.of(List.of(), List.of()));
    private final List<String> remarks = new CopyOnWriteArrayList<>();
    private Pace pace;
    private boolean isFitted;
    private boolean fitSideBySide;
    private OptionalInt earlySlot = OptionalInt.empty();

    public JarRounds(JarBenchmark a, JarBenchmark b, Fork.Starter starter, int cores) {
        sides = List.of(a, b);
        this.starter = starter;
        this.cores = cores;
        pace = Pace.of(a, b);
        isFitted = a.isSingleShot();
        fitSideBySide = 2 * a.declared().threads() <= cores && !a.isSingleShot();
    }

    /** What the first round needs, by the declared times. */
    public double leastSeconds() {
        double warmups = sides.stream()
                .mapToDouble(one -> JarBenchmark.seconds(one.warmup()))
                .sum();
        double shared = fitSideBySide && pace.turn() != Pace.Turn.FORK ? warmups / 2 * (1 - WARMUP_IN_TURNS) : 0;
        return JarPlan.START_SECONDS
                + warmups
                - shared
                + sides.stream()
                        .mapToDouble(one -> JarBenchmark.seconds(one.measurement()))
                        .sum();
    }

    /** About what a short round takes, as a share of a whole one. It is 1 where there are none. */
    public double shortShare() {
        return earlySlot.isEmpty() ? 1 : (earlySlot.getAsInt() + 1.0) / slots().size();
    }

    private List<Slot> slots() {
        return sides.getFirst().slots(pace.cuts());
    }

    /** Runs a round, which is short where it may be. Throws {@link Fork.Broken}. */
    public Round run(boolean mustBeWhole) {
        return rounds.isEmpty() ? first() : mustBeWhole || earlySlot.isEmpty() ? whole() : early();
    }

    public void keep(Round round) {
        rounds.add(round);
    }

    /** It starts again where its turns show that they were not what the benchmark needs. */
    private Round first() {
        Optional<Round> all = Optional.empty();
        while (all.isEmpty()) {
            try {
                all = pace.turn() == Pace.Turn.FORK ? Optional.of(oneAfterTheOther(Integer.MAX_VALUE)) : probe();
            } catch (Fork.Broken broken) {
                if (!broken.threwAtFirst || pace.turn() == Pace.Turn.FORK) {
                    throw broken;
                }
                runApart("It failed while both sides ran at once, as it would if they share a file or a port ("
                        + broken.getMessage() + ").");
            }
        }
        Round measured = all.orElseThrow().in(Slot::isMeasured, true);
        findEarlySlot(all.orElseThrow(), measured);
        noteDrift(measured);
        return measured;
    }

    private void runApart(String why) {
        remarks.add(why + " So each side ran alone, from start to end.");
        pace = new Pace(Pace.Turn.FORK, pace.touchesHeap());
    }

    private List<Slot> warmup() {
        return slots().stream().filter(slot -> !slot.isMeasured()).toList();
    }

    /** The end of the warm-up, which shows how the benchmark behaves when nothing holds it back. */
    private List<Slot> withoutPauses() {
        int inTurns = Math.max(2, (int) Math.ceil(WARMUP_IN_TURNS * warmup().size()));
        return warmup().stream().skip(inTurns).toList();
    }

    private Optional<Round> probe() {
        List<Slot> slots = slots();
        List<Slot> unheld = withoutPauses();
        try (TakingTurns forks = start(sides)) {
            for (Slot slot : slots) {
                if (!unheld.contains(slot)) {
                    forks.alternate(List.of(slot));
                } else if (slot.equals(unheld.getFirst())) {
                    forks.runOn(unheld, fitSideBySide, false);
                }
                if (!isFitted && slots.indexOf(slot) == 1 && !fits(soFar(forks).in(slot::equals, false))) {
                    return Optional.empty();
                }
            }
            Round all = soFar(forks);
            if (all.sides.stream()
                    .anyMatch(side -> noticesPauses(side.in(unheld::contains), side.in(Slot::isMeasured)))) {
                runApart(
                        "It can tell when it is held back: it works between its turns, or waits otherwise without them.");
                return Optional.empty();
            }
            return Optional.of(all);
        }
    }

    private boolean fits(Round warm) {
        Pace before = pace;
        pace = pace.fittedTo(warm.sides.getFirst(), warm.sides.getLast());
        fitSideBySide = warm.sides.stream().mapToDouble(Turns::cores).sum() <= cores;
        isFitted = true;
        return pace.equals(before);
    }

    /** A rate limit refills in a pause, and a queue drains. The threads of a group wait for each other, by chance more or less. */
    private boolean noticesPauses(Turns unheld, Turns held) {
        boolean isGroup = !sides.getFirst().declared().methods().isEmpty();
        return (!isGroup && Math.abs(unheld.waitingShare() - held.waitingShare()) > OTHER_WAITING)
                || held.shareBetweenTurns() > WORK_BETWEEN_TURNS;
    }

    private void findEarlySlot(Round all, Round measured) {
        if (sides.getFirst().isSingleShot() || !slots().equals(sides.getLast().slots(pace.cuts()))) {
            return;
        }
        List<Slot> slots = slots();
        List<Slot> unheld = pace.turn() == Pace.Turn.FORK ? List.of() : withoutPauses();
        earlySlot = IntStream.range(1, slots.size() - 1)
                .filter(index -> !unheld.contains(slots.get(index))
                        && standsFor(all.in(slots.get(index)::equals, false), measured))
                .findFirst();
    }

    private boolean standsFor(Round early, Round measured) {
        List<ToDoubleFunction<Turns>> costs = new ArrayList<>();
        Lists.concat(List.of(PRIMARY), sides.getFirst().declared().methods())
                .forEach(label -> costs.add(turns -> turns.nanos(label)));
        if (measured.sides.stream().anyMatch(Turns::mostlyComputes) && measured.ratio(Turns::cpuNanos) > 0) {
            costs.add(Turns::cpuNanos);
        }
        return costs.stream()
                .allMatch(cost -> isNear(early.ratio(cost), measured.ratio(cost), SAME_RATIO)
                        && isNear(
                                cost.applyAsDouble(early.sides.getFirst()),
                                cost.applyAsDouble(measured.sides.getFirst()),
                                SAME_SPEED));
    }

    private static boolean isNear(double one, double other, double logarithm) {
        return Math.abs(Math.log(one / other)) <= logarithm;
    }

    /** JMH's score is the mean all the same, and a ratio does not show where both sides drift together. */
    private void noteDrift(Round measured) {
        for (int side = 0; side < sides.size() && !sides.getFirst().isSingleShot(); side++) {
            List<Turns> iterations = measured.sides.get(side).iterations();
            double growth =
                    iterations.getLast().nanos(PRIMARY) / iterations.getFirst().nanos(PRIMARY);
            if (!isNear(growth, 1, DRIFT)) {
                remarks.add("Its speed had not settled in " + "AB".charAt(side) + ": an operation took "
                        + NumberText.figure(growth) + " times as long in the last measured iteration as in the first.");
            }
        }
    }

    private Round whole() {
        return upTo(slots().size() - 1, Slot::isMeasured, true);
    }

    private Round early() {
        return upTo(earlySlot.orElseThrow(), slots().get(earlySlot.orElseThrow())::equals, false);
    }

    private Round upTo(int lastSlot, Predicate<Slot> counts, boolean isWhole) {
        if (pace.turn() == Pace.Turn.FORK) {
            return oneAfterTheOther(isWhole ? Integer.MAX_VALUE : lastSlot + 1).in(counts, isWhole);
        }
        List<Slot> slots = slots().subList(0, lastSlot + 1);
        try (TakingTurns forks = start(sides)) {
            forks.runOn(slots.stream().filter(counts.negate()).toList(), fitSideBySide, true);
            forks.alternate(slots.stream().filter(counts).toList());
            return soFar(forks).in(counts, isWhole);
        }
    }

    private Round oneAfterTheOther(int mostSlots) {
        List<Integer> order = new ArrayList<>(List.of(0, 1));
        Collections.shuffle(order);
        Map<Integer, Turns> turns = new TreeMap<>();
        for (int side : order) {
            try (TakingTurns fork = new TakingTurns(List.of(sides.get(side)), pace, starter)) {
                jvmArguments.set(side, fork.jvmArguments().getFirst());
                fork.alternate(
                        sides.get(side).slots(false).stream().limit(mostSlots).toList());
                turns.put(side, fork.of(0));
            }
        }
        return new Round(List.copyOf(turns.values()), true);
    }

    private TakingTurns start(List<JarBenchmark> both) {
        TakingTurns forks = new TakingTurns(both, pace, starter);
        try {
            Collections.copy(jvmArguments, forks.jvmArguments());
            return forks;
        } catch (Fork.Broken e) {
            forks.close();
            throw e;
        }
    }

    private static Round soFar(TakingTurns forks) {
        return new Round(List.of(forks.of(0), forks.of(1)), true);
    }

    public List<Round> rounds() {
        return rounds;
    }

    /** The flags that a side's forks really had. */
    public List<String> jvmArguments(int side) {
        return jvmArguments.get(side);
    }

    /** Those that we added for the heap, and that no later flag overrode. */
    public List<String> heapFlags() {
        return sides.stream()
                .flatMap(side -> pace.heapFlags(side).stream())
                .distinct()
                .toList();
    }

    /** What a reader must know of how it ran. */
    public List<String> remarks() {
        return remarks;
    }

    /** A side's whole rounds, as JMH would have stored them. */
    public JmhJson.Entry asJmh(int side) {
        JarBenchmark benchmark = sides.get(side);
        List<List<Map<String, Score>>> forks = rounds.stream()
                .filter(Round::isWhole)
                .map(round -> round.sides.get(side).iterations().stream()
                        .map(JarRounds::scores)
                        .toList())
                .toList();
        return new JmhJson.Entry(
                JmhJson.parameters(
                        benchmark.declared(),
                        benchmark.key().params(),
                        benchmark.warmup(),
                        benchmark.measurement(),
                        forks.size(),
                        jvmArguments(side)),
                forks);
    }

    private static Map<String, Score> scores(Turns iteration) {
        Map<String, Score> scores = iteration.scores();
        scores.put(JmhJson.ALLOCATION, new Score(iteration.allocatedBytes(), "B/op"));
        scores.put(JmhJson.CPU_TIME, new Score(iteration.cpuNanos(), "ns/op"));
        scores.values().removeIf(score -> !Double.isFinite(score.value()));
        return scores;
    }
}
