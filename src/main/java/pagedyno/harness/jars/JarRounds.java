package pagedyno.harness.jars;

import static pagedyno.harness.guest.TurnProfiler.PRIMARY;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.guest.TurnProfiler.Score;
import pagedyno.harness.host.Fork;
import pagedyno.harness.jars.JarBenchmark.Slot;
import pagedyno.harness.result.JmhJson;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.turns.Drift;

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

    /** The caller adds the rounds that count. */
    public final List<JarRound> kept = new ArrayList<>();

    /** What a reader must know of how it ran. */
    public final List<String> remarks = new CopyOnWriteArrayList<>();

    public final JarBenchmark a;
    public final JarBenchmark b;
    private final JarFork.Starter starter;
    private final int cores;
    private TurnPlan plan;
    private boolean isFitted;
    private boolean fitSideBySide;
    private @Nullable Slot earlySlot;

    public JarRounds(JarBenchmark a, JarBenchmark b, JarFork.Starter starter, int cores) {
        this.a = a;
        this.b = b;
        this.starter = starter;
        this.cores = cores;
        plan = TurnPlan.of(a, b);
        isFitted = a.isSingleShot();
        fitSideBySide = 2 * a.declared().threads() <= cores && !a.isSingleShot();
        a.differencesIn(b).forEach(fact -> remarks.add("Each side ran as it declares: " + fact + "."));
    }

    /** What the first round needs, by the declared times. */
    public double leastSeconds() {
        double warmups = a.declared().warmup().seconds() + b.declared().warmup().seconds();
        double measurements = a.declared().measurement().seconds()
                + b.declared().measurement().seconds();
        double shared = fitSideBySide && !plan.runsApart() ? warmups / 2 * (1 - WARMUP_IN_TURNS) : 0;
        return JarPlan.START_SECONDS + warmups - shared + measurements;
    }

    /** About what a short round takes, as a share of a whole one. It is 1 where there are none. */
    public double shortShare() {
        return earlySlot == null ? 1 : (slots().indexOf(earlySlot) + 1.0) / slots().size();
    }

    private List<Slot> slots() {
        return a.slots(plan.cuts());
    }

    /** Runs a round, which is short where it may be. Throws {@link Fork.Broken}. */
    public JarRound run(boolean mustBeWhole) {
        if (kept.isEmpty()) {
            JarRound all = first();
            JarRound measured = all.in(Slot::isMeasured, true);
            earlySlot = earlySlot(all, measured);
            noteDrift("A", measured.a());
            noteDrift("B", measured.b());
            return measured;
        }
        if (mustBeWhole || earlySlot == null) {
            return upTo(Integer.MAX_VALUE, Slot::isMeasured).in(Slot::isMeasured, true);
        }
        return upTo(slots().indexOf(earlySlot) + 1, earlySlot::equals).in(earlySlot::equals, false);
    }

    /** It starts again where its turns show that they were not what the benchmark needs. */
    private JarRound first() {
        if (plan.runsApart()) {
            return upTo(Integer.MAX_VALUE, Slot::isMeasured);
        }
        Optional<JarRound> all = Optional.empty();
        try {
            all = probe();
        } catch (Fork.Broken broken) {
            if (!broken.threwAtFirst) {
                throw broken;
            }
            runApart("It failed while both sides ran at once, as it would if they share a file or a port ("
                    + broken.getMessage() + ").");
        }
        return all.orElseGet(this::first);
    }

    private void runApart(String why) {
        remarks.add(why + " So each side ran alone, from start to end.");
        plan = new TurnPlan(TurnPlan.Length.FORK, plan.touchesHeap());
    }

    /** The end of the warm-up, which shows how the benchmark behaves when nothing holds it back. */
    private List<Slot> withoutPauses() {
        List<Slot> warmup = Lists.where(slots(), slot -> !slot.isMeasured());
        return warmup.stream()
                .skip(Math.max(2, (int) Math.ceil(WARMUP_IN_TURNS * warmup.size())))
                .toList();
    }

    /** Is empty where it has changed the plan. */
    private Optional<JarRound> probe() {
        List<Slot> slots = slots();
        List<Slot> unheld = withoutPauses();
        try (JarTurns forks = new JarTurns(List.of(a, b), plan, starter)) {
            for (Slot slot : slots) {
                if (!unheld.contains(slot)) {
                    forks.alternate(List.of(slot));
                } else if (slot.equals(unheld.getFirst())) {
                    forks.runOn(unheld, fitSideBySide, false);
                }
                if (!isFitted && slots.indexOf(slot) == 1 && !fits(forks.soFar().in(slot::equals, false))) {
                    return Optional.empty();
                }
            }
            JarRound all = forks.soFar();
            if (noticesPauses(all.a(), unheld) || noticesPauses(all.b(), unheld)) {
                runApart(
                        "It can tell when it is held back: it works between its turns, or waits otherwise without them.");
                return Optional.empty();
            }
            return Optional.of(all);
        }
    }

    private boolean fits(JarRound warm) {
        TurnPlan before = plan;
        plan = plan.fittedTo(warm.a(), warm.b());
        fitSideBySide = warm.a().cores() + warm.b().cores() <= cores;
        isFitted = true;
        return plan.equals(before);
    }

    /** A rate limit refills in a pause, and a queue drains. The threads of a group wait for each other, by chance more or less. */
    private boolean noticesPauses(Turns side, List<Slot> unheld) {
        Turns held = side.in(Slot::isMeasured);
        double change = Math.abs(side.in(unheld::contains).waitingShare() - held.waitingShare());
        return (a.declared().methods().isEmpty() && change > OTHER_WAITING)
                || held.shareBetweenTurns() > WORK_BETWEEN_TURNS;
    }

    /** The first slot of the first round that can stand for its measurement. */
    private @Nullable Slot earlySlot(JarRound all, JarRound measured) {
        List<Slot> slots = slots();
        if (a.isSingleShot() || !slots.equals(b.slots(plan.cuts()))) {
            return null;
        }
        List<Slot> unheld = plan.runsApart() ? List.of() : withoutPauses();
        for (int index = 1; index < slots.size() - 1; index++) {
            Slot slot = slots.get(index);
            if (!unheld.contains(slot) && standsFor(all.in(slot::equals, false), measured)) {
                return slot;
            }
        }
        return null;
    }

    private boolean standsFor(JarRound early, JarRound measured) {
        List<ToDoubleFunction<Turns>> costs = new ArrayList<>();
        a.rows().values().forEach(label -> costs.add(turns -> turns.nanos(label)));
        if (measured.mostlyComputes() && measured.ratio(Turns::cpuNanos) > 0) {
            costs.add(Turns::cpuNanos);
        }
        return costs.stream()
                .allMatch(cost -> isNear(early.ratio(cost), measured.ratio(cost), SAME_RATIO)
                        && isNear(cost.applyAsDouble(early.a()), cost.applyAsDouble(measured.a()), SAME_SPEED));
    }

    private static boolean isNear(double one, double other, double logarithm) {
        return Math.abs(Math.log(one / other)) <= logarithm;
    }

    /** JMH's score is the mean all the same, and a ratio does not show where both sides drift together. */
    private void noteDrift(String side, Turns measured) {
        double drift = Drift.of(measured.iterations().stream()
                .mapToDouble(one -> one.nanos(PRIMARY))
                .toArray());
        if (!a.isSingleShot() && Drift.isPlain(drift)) {
            remarks.add(
                    "Its speed had not settled in " + side + ": an operation took " + NumberText.figure(Math.exp(drift))
                            + " times as long in the second half of the measurement as in the first.");
        }
    }

    /** Runs so many slots. Only those that count are run in turns. */
    private JarRound upTo(int slotCount, Predicate<Slot> counts) {
        if (plan.runsApart()) {
            boolean aIsFirst = ThreadLocalRandom.current().nextBoolean();
            Turns first = alone(aIsFirst ? a : b, slotCount);
            Turns second = alone(aIsFirst ? b : a, slotCount);
            return aIsFirst ? new JarRound(first, second, true) : new JarRound(second, first, true);
        }
        List<Slot> slots = slots().stream().limit(slotCount).toList();
        try (JarTurns forks = new JarTurns(List.of(a, b), plan, starter)) {
            forks.runOn(Lists.where(slots, counts.negate()), fitSideBySide, true);
            forks.alternate(Lists.where(slots, counts));
            return forks.soFar();
        }
    }

    private Turns alone(JarBenchmark side, int slotCount) {
        try (JarTurns fork = new JarTurns(List.of(side), plan, starter)) {
            fork.alternate(side.slots(false).stream().limit(slotCount).toList());
            return fork.of(0);
        }
    }

    /** Those that we added for the heap, and that no later flag overrode. */
    public Stream<String> heapFlags() {
        return Stream.of(a, b).flatMap(side -> plan.heapFlags(side).stream());
    }

    /** A side's whole rounds, as JMH would have stored them. */
    public JmhJson.Entry asJmh(Function<JarRound, Turns> side) {
        List<List<Map<String, Score>>> forks = new ArrayList<>();
        for (JarRound round : Lists.where(kept, JarRound::isWhole)) {
            forks.add(side.apply(round).iterations().stream().map(Turns::scores).toList());
        }
        Turns first = side.apply(kept.getFirst());
        return new JmhJson.Entry(
                first.benchmark().declared(), first.benchmark().key().params(), first.jvmArguments(), forks);
    }
}
