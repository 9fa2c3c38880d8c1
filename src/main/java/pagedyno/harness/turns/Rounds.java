package pagedyno.harness.turns;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pagedyno.harness.Suite;
import pagedyno.harness.host.Machine;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.profile.Profile;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.NumberText;

/** Times rows in rounds. A round gives each row one fork, which it shares with as many others as it can. */
public final class Rounds {
    /** Beyond this, rows on other data go to another fork. */
    private static final int ROWS_IN_A_FORK = 48;

    private static final long BYTES_IN_A_FORK = 3L << 30;

    /** A row has not settled where fork after fork finds it drifting by more than this. */
    private static final double DRIFT = 0.03;

    /** With a smaller share of a core than this, the rows had to wait for other programs. */
    private static final double BUSY = 0.9;

    private static final double HELPED = 0.02;
    private static final String NEVER_SETTLED = "the JIT never finished with it or its speed kept changing";

    private final Map<Entrant, List<Timing>> timings = new LinkedHashMap<>();
    private final Map<Entrant, List<String>> jvmArguments = new LinkedHashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Suite suite;
    private final int millisEachRow;
    private final boolean byPart;

    public Rounds(Suite suite, int millisEachRow, boolean byPart) {
        this.suite = suite;
        this.millisEachRow = millisEachRow;
        this.byPart = byPart;
    }

    /** A row's sample and its encoded form, and what else it holds. */
    static long bytes(Entrant entrant) {
        return entrant.memoryBytes() + 2 * new File(entrant.sample()).length();
    }

    /** Shares out the rows among the forks of one round. */
    public List<List<Entrant>> forks(Collection<Entrant> entrants) {
        long room = Machine.availableBytes() / 2;
        List<List<Entrant>> forks = new ArrayList<>();
        if (entrants.stream().map(Entrant::jvmArguments).distinct().count() > 1) {
            notes.add(
                    "Rows with other JVM flags cannot share a JVM, so they alternate by fork, and their intervals are wider.");
        }
        for (List<Entrant> table : entrants.stream()
                .collect(groupingBy(
                        one -> List.of(one.key().data(), one.jvmArguments()), LinkedHashMap::new, Collectors.toList()))
                .values()) {
            if (table.size() > 1 && bytes(table) > room) {
                notes.add(
                        "Some rows do not fit into memory together, so they alternate by fork, and their intervals are wider.");
                table.forEach(one -> forks.add(new ArrayList<>(List.of(one))));
                continue;
            }
            forks.stream()
                    .filter(fork -> fork.size() + table.size() <= ROWS_IN_A_FORK
                            && bytes(fork) + bytes(table) <= Math.min(room, BYTES_IN_A_FORK)
                            && fork.getFirst()
                                    .jvmArguments()
                                    .equals(table.getFirst().jvmArguments()))
                    .findFirst()
                    .ifPresentOrElse(fork -> fork.addAll(table), () -> forks.add(table));
        }
        return forks;
    }

    private static long bytes(List<Entrant> entrants) {
        return entrants.stream().mapToLong(Rounds::bytes).sum();
    }

    public void runFork(List<Entrant> entrants) {
        add(entrants, timing(entrants).inAFork());
    }

    /** For native code alone, which a new JVM would not compile anew. */
    public void runHere(List<Entrant> entrants) {
        add(entrants, Watchdog.watch(timing(entrants)::answer));
    }

    private Round timing(List<Entrant> entrants) {
        return new Round(suite.getClass(), entrants, millisEachRow, byPart, null);
    }

    void add(List<Entrant> entrants, Round.Reply reply) {
        for (Entrant entrant : entrants) {
            Optional.ofNullable(reply.timings().get(entrant))
                    .ifPresent(timings.computeIfAbsent(entrant, _ -> new ArrayList<>())::add);
            jvmArguments.put(entrant, reply.jvmArguments());
        }
    }

    /** Profiles a row in a fork of its own, so that sampling never touches a timing. */
    public Profile sample(Entrant entrant, Sampler sampler) {
        return requireNonNull(new Round(suite.getClass(), List.of(entrant), 0, false, sampler)
                .inAFork()
                .profile());
    }

    /** One for each round; none where the row had nothing to time. */
    public List<Timing> of(Entrant entrant) {
        return timings.getOrDefault(entrant, List.of());
    }

    public List<Double> series(Entrant entrant, ToDoubleFunction<Timing> figure) {
        return of(entrant).stream().map(figure::applyAsDouble).toList();
    }

    /** The peer's figure over the row's. Is empty unless both were timed, and had settled. */
    public Optional<Estimate> speed(Entrant row, Entrant peer, ToDoubleFunction<Timing> nanos) {
        return Stream.of(row, peer).anyMatch(one -> of(one).isEmpty() || isUnsettled(one))
                ? Optional.empty()
                : Optional.of(Intervals.pairedRatio(series(peer, nanos), series(row, nanos), Intervals.ALPHA));
    }

    /** The flags that a row's forks reported. */
    public List<String> jvmArguments(Entrant entrant) {
        return jvmArguments.getOrDefault(entrant, List.of());
    }

    /** Those of the first fork; none where no fork ran. */
    public List<String> jvmArguments() {
        return jvmArguments.values().stream().findFirst().orElse(List.of());
    }

    /** Such a row gets no ratio and no verdict. */
    public boolean isUnsettled(Entrant entrant) {
        return doubt(entrant).isPresent();
    }

    private Optional<String> doubt(Entrant entrant) {
        return uncounted(entrant).or(() -> Optional.of(NEVER_SETTLED).filter(_ -> keptChanging(entrant)));
    }

    /** Says why a row's CPU time is not that of its own work, and all of it. */
    public Optional<String> uncounted(Entrant entrant) {
        return of(entrant).stream()
                .flatMap(fork -> Stream.ofNullable(fork.uncounted()))
                .findFirst();
    }

    private boolean keptChanging(Entrant entrant) {
        List<Timing> forks = of(entrant);
        if (forks.stream().anyMatch(Timing::compiling)) {
            return true;
        }
        if (forks.size() < 2) {
            return false;
        }
        Estimate drift = Intervals.trimmedRatio(series(entrant, fork -> Math.exp(fork.drift())), Intervals.ALPHA / 10);
        return drift.low() > 1 + DRIFT || drift.high() < 1 - DRIFT;
    }

    private double otherThreadsShare(Entrant entrant) {
        return of(entrant).stream()
                .mapToDouble(Timing::otherThreadsShare)
                .average()
                .orElse(Double.NaN);
    }

    public List<String> notes() {
        List<String> all = new ArrayList<>(notes);
        timings.keySet().stream()
                .filter(this::isUnsettled)
                .collect(groupingBy(one -> doubt(one).orElseThrow(), LinkedHashMap::new, Collectors.toList()))
                .forEach((cause, rows) -> all.add("Warning: no ratio is given for " + labels(rows.stream()) + ", since "
                        + cause + "."
                        + (cause.equals(NEVER_SETTLED)
                                ? " Try it again on an idle machine; --jvm-arg=-Xlog:jit+compilation=debug:file=jit.log"
                                        + " shows what the JIT keeps compiling."
                                : "")));
        String helped = labels(timings.keySet().stream().filter(this::isHelped));
        if (!helped.isEmpty()) {
            all.add("The CPU time of " + helped + " includes work on other threads: helpers, or the collector.");
        }
        double share = timings.keySet().stream()
                .filter(one -> !isHelped(one))
                .flatMap(one -> of(one).stream())
                .mapToDouble(fork -> fork.cpuNanos() / fork.wallNanos())
                .average()
                .orElse(1);
        if (share < BUSY) {
            all.add(
                    "The machine was busy: the benchmarks got only " + NumberText.count(100 * share)
                            + "% of a core. So figures by the wall clock, such as MB/s, are too low. CPU times and ratios suffer less.");
        }
        return all;
    }

    private boolean isHelped(Entrant entrant) {
        return otherThreadsShare(entrant) > HELPED;
    }

    private static String labels(Stream<Entrant> rows) {
        return rows.map(Entrant::label).distinct().collect(joining(", "));
    }
}
