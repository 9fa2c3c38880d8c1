package pagedyno.harness.turns;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import pagedyno.harness.Suite;
import pagedyno.harness.host.Machine;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.profile.Profile;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.result.Lists;

/** Times the rows of one of our suites. A row shares its fork with as many others as it can. */
public record SuiteForks(Suite suite, int millisEachRow, boolean byPart) implements Stopwatch {
    /** Beyond this, rows on other data go to another heat. */
    private static final int ROWS_IN_A_HEAT = 48;

    private static final long BYTES_IN_A_HEAT = 3L << 30;

    /** The rows' samples and their encoded forms, and what else they hold. */
    static long bytes(List<Entrant> entrants) {
        return entrants.stream()
                .mapToLong(one -> one.memoryBytes() + 2 * new File(one.sample()).length())
                .sum();
    }

    @Override
    public List<List<Entrant>> heats(Collection<Entrant> entrants, Consumer<String> notes) {
        long room = Machine.availableBytes() / 2;
        List<List<Entrant>> heats = new ArrayList<>();
        for (List<Entrant> table : Lists.grouped(entrants, one -> one.key().data())) {
            if (table.size() > 1 && bytes(table) > room) {
                notes.accept(
                        "Some rows do not fit into memory together, so they alternate by fork, and their intervals are wider.");
                table.forEach(one -> heats.add(new ArrayList<>(List.of(one))));
                continue;
            }
            heats.stream()
                    .filter(heat -> heat.size() + table.size() <= ROWS_IN_A_HEAT
                            && bytes(heat) + bytes(table) <= Math.min(room, BYTES_IN_A_HEAT)
                            && table.stream().noneMatch(Entrant::needsOwnJvm))
                    .findFirst()
                    .ifPresentOrElse(heat -> heat.addAll(table), () -> heats.add(table));
        }
        return heats;
    }

    @Override
    public List<Reply> run(List<Entrant> heat) {
        return Relay.run(
                Lists.grouped(heat, Entrant::jvm).stream().map(this::timing).toList());
    }

    /** For native code alone, which a new JVM would not compile anew. */
    public Reply runHere(List<Entrant> heat) {
        return Watchdog.watch(timing(heat)::answer);
    }

    private Round timing(List<Entrant> entrants) {
        return new Round(suite.getClass(), entrants, millisEachRow, byPart, null);
    }

    @Override
    public Profile sample(Entrant entrant, Sampler sampler) {
        return requireNonNull(new Round(suite.getClass(), List.of(entrant), 0, false, sampler)
                .inAFork(List.of())
                .profile());
    }
}
