package pagedyno.harness.jars;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import pagedyno.harness.jars.JarBenchmark.Slot;

/** Forks that go through the same slots, and the turns that each has had. */
final class TakingTurns implements AutoCloseable {
    private final List<Running> forks = new ArrayList<>();
    private final boolean cuts;
    private long turnNanos = Pace.SHORTEST_TURN_NANOS;

    private final class Running {
        final JarBenchmark benchmark;
        final Fork fork;
        final Slot last;
        final List<Turn> turns = new ArrayList<>();
        int iteration = -1;
        long spentNanos;

        Running(JarBenchmark benchmark, Fork fork) {
            this.benchmark = benchmark;
            this.fork = fork;
            last = benchmark.slots(false).getLast();
        }

        /** A slow call may have used up a later slot of its iteration. */
        boolean isThrough(Slot slot) {
            return iteration == slot.iteration() && (!cuts || spentNanos >= slot.endNanos());
        }

        void begin(Slot slot, long mostNanos) {
            spentNanos = iteration == slot.iteration() ? spentNanos : 0;
            iteration = slot.iteration();
            long left = Math.max(Pace.SHORTEST_TURN_NANOS, slot.endNanos() - spentNanos);
            fork.begin(slot, cuts ? Math.min(left, mostNanos) : slot.endNanos(), !cuts && slot.equals(last));
        }

        void finish() {
            Turn turn = fork.finish();
            // The first turn includes the set-up of the trial.
            spentNanos += turns.isEmpty() ? Pace.SHORTEST_TURN_NANOS : turn.wall();
            turns.add(turn);
        }
    }

    TakingTurns(List<JarBenchmark> sides, Pace pace, Fork.Starter starter) {
        cuts = pace.cuts();
        for (JarBenchmark side : sides) {
            forks.add(new Running(side, starter.start(side, pace.flags(side), cuts ? turnNanos : 0)));
        }
    }

    /** Returns once all are ready, so that no start falls into a turn. */
    List<List<String>> jvmArguments() {
        return forks.stream().map(one -> one.fork.jvmArguments()).toList();
    }

    Turns of(int side) {
        return new Turns(forks.get(side).benchmark.declared(), forks.get(side).turns);
    }

    /** One at a time, in shuffled order. */
    void alternate(List<Slot> slots) {
        for (Slot slot : slots) {
            for (List<Running> open = open(forks, slot); !open.isEmpty(); open = open(forks, slot)) {
                open.forEach(one -> together(List.of(one), slot, turnNanos));
                fitTurn();
            }
        }
    }

    /**
     * Without pauses: side by side, or one after the other.
     *
     * @param shortTurns whether a cut iteration stays cut, which keeps JMH's loop on its way to C2
     */
    void runOn(List<Slot> slots, boolean sideBySide, boolean shortTurns) {
        for (List<Running> some :
                sideBySide ? List.of(forks) : forks.stream().map(List::of).toList()) {
            for (Slot slot : slots) {
                for (List<Running> open = open(some, slot); !open.isEmpty(); open = open(some, slot)) {
                    together(open, slot, shortTurns || open.getFirst().turns.isEmpty() ? turnNanos : Long.MAX_VALUE);
                }
            }
        }
        fitTurn();
    }

    private static List<Running> open(List<Running> some, Slot slot) {
        List<Running> open = new ArrayList<>(some);
        open.removeIf(one -> one.isThrough(slot));
        Collections.shuffle(open);
        return open;
    }

    private static void together(List<Running> some, Slot slot, long mostNanos) {
        some.forEach(one -> one.begin(slot, mostNanos));
        some.forEach(Running::finish);
    }

    private void fitTurn() {
        double callNanos = forks.stream()
                .filter(one -> one.turns.size() > 1)
                .mapToDouble(one -> new Turns(one.benchmark.declared(), List.of(one.turns.getLast())).callNanos())
                .min()
                .orElse(0);
        turnNanos = Math.max(Pace.SHORTEST_TURN_NANOS, Math.round(Pace.CALLS_IN_A_TURN * callNanos));
    }

    /** Each is closed, whatever the other's tear-down throws. */
    @Override
    public void close() {
        try (Fork _ = forks.getFirst().fork) {
            forks.stream().skip(1).forEach(one -> one.fork.close());
        }
    }
}
