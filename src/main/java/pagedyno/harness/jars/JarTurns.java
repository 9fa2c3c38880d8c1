package pagedyno.harness.jars;

import java.util.ArrayList;
import java.util.List;
import pagedyno.harness.jars.JarBenchmark.Slot;
import pagedyno.harness.turns.TurnsBetweenForks;

/** Forks that go through the same slots, and the turns that each has had. */
final class JarTurns implements AutoCloseable {
    private final TurnsBetweenForks<Running> turns = new TurnsBetweenForks<>();
    private final boolean cuts;
    private long turnNanos = TurnPlan.SHORTEST_TURN_NANOS;
    private Slot slot = new Slot(0, false, 0);
    private boolean keepsTurnsShort;

    private final class Running implements TurnsBetweenForks.Taker {
        final JarBenchmark benchmark;
        final JarFork fork;
        final List<Turn> had = new ArrayList<>();
        List<String> jvmArguments = List.of();
        int iteration = -1;
        long spentNanos;

        Running(JarBenchmark benchmark, JarFork fork) {
            this.benchmark = benchmark;
            this.fork = fork;
        }

        /** A slow call may have used up a later slot of its iteration. */
        @Override
        public boolean isThrough() {
            return iteration == slot.iteration() && (!cuts || spentNanos >= slot.endNanos());
        }

        @Override
        public void begin() {
            spentNanos = iteration == slot.iteration() ? spentNanos : 0;
            iteration = slot.iteration();
            long left = Math.max(TurnPlan.SHORTEST_TURN_NANOS, slot.endNanos() - spentNanos);
            long ofCut = keepsTurnsShort || had.isEmpty() ? Math.min(left, turnNanos) : left;
            fork.begin(
                    slot,
                    cuts ? ofCut : slot.endNanos(),
                    !cuts && slot.equals(benchmark.slots(false).getLast()));
        }

        @Override
        public void finish() {
            had.add(fork.finish());
            // The first turn includes the set-up of the trial.
            spentNanos += had.size() == 1
                    ? TurnPlan.SHORTEST_TURN_NANOS
                    : had.getLast().report().wall();
        }

        @Override
        public void close() {
            fork.close();
        }
    }

    /** Returns once all are ready, so that no start falls into a turn. */
    JarTurns(List<JarBenchmark> sides, TurnPlan plan, JarFork.Starter starter) {
        cuts = plan.cuts();
        try {
            sides.forEach(side ->
                    turns.forks.add(new Running(side, starter.start(side, plan.flags(side), cuts ? turnNanos : 0))));
            turns.forks.forEach(one -> one.jvmArguments = one.fork.jvmArguments());
        } catch (RuntimeException e) {
            turns.close();
            throw e;
        }
    }

    Turns of(int side) {
        Running one = turns.forks.get(side);
        return new Turns(one.benchmark, one.jvmArguments, List.copyOf(one.had));
    }

    JarRound soFar() {
        return new JarRound(of(0), of(1), true);
    }

    void alternate(List<Slot> slots) {
        keepsTurnsShort = true;
        for (Slot next : slots) {
            slot = next;
            turns.alternate(this::fitTurn);
        }
    }

    /**
     * Without pauses: side by side, or one after the other.
     *
     * @param shortTurns whether a cut iteration stays cut, which keeps JMH's loop on its way to C2
     */
    void runOn(List<Slot> slots, boolean sideBySide, boolean shortTurns) {
        keepsTurnsShort = shortTurns;
        for (List<Running> some : sideBySide
                ? List.of(turns.forks)
                : turns.forks.stream().map(List::of).toList()) {
            for (Slot next : slots) {
                slot = next;
                turns.together(some);
            }
        }
        fitTurn();
    }

    private void fitTurn() {
        double callNanos = turns.forks.stream()
                .filter(one -> one.had.size() > 1)
                .mapToDouble(one -> new Turns(one.benchmark, List.of(), List.of(one.had.getLast())).callNanos())
                .min()
                .orElse(0);
        turnNanos = TurnPlan.turnNanos(callNanos);
    }

    @Override
    public void close() {
        turns.close();
    }
}
