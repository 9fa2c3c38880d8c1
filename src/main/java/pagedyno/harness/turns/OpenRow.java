package pagedyno.harness.turns;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.LongBinaryOperator;
import pagedyno.host.Whereabouts;
import pagedyno.result.Binding;

/** A row inside a fork, behind the map that its class loader gave. An older build's map has fewer keys. */
final class OpenRow {
    final Entrant entrant;
    final int steps;
    final boolean refills;
    private final Map<?, ?> entry;
    private final LongBinaryOperator run;

    private OpenRow(Entrant entrant, Map<?, ?> entry) {
        this.entrant = entrant;
        this.entry = entry;
        steps = get("steps", Integer.class);
        refills = get("refills", Boolean.class);
        run = get("run", LongBinaryOperator.class);
    }

    /** Opens rows in shuffled order, since that decides where their data lies. Those with nothing to time are left out. */
    static List<OpenRow> openAll(List<Entrant> entrants) {
        List<Entrant> order = new ArrayList<>(entrants);
        Collections.shuffle(order);
        Map<List<Object>, RowLoader> loaders = new HashMap<>();
        Map<List<Object>, BitSet> refused = new HashMap<>();
        List<OpenRow> rows = new ArrayList<>();
        for (Entrant entrant : order) {
            RowLoader loader = loaders.computeIfAbsent(entrant.code(), _ -> new RowLoader(entrant.jar()));
            OpenRow row = new OpenRow(entrant, loader.open(entrant, Path.of(entrant.sample())));
            if (row.steps > 0) {
                rows.add(row);
                row.find("refused", BitSet.class)
                        .ifPresent(refused.computeIfAbsent(entrant.contest(), _ -> new BitSet())::or);
            }
        }
        return rows.stream()
                .map(row -> row.without(requireNonNull(refused.get(row.entrant.contest()))))
                .filter(row -> row.steps > 0)
                .toList();
    }

    @SuppressWarnings("unchecked") // RowEntry states the type.
    private OpenRow without(BitSet steps) {
        return find("leaveOut", Function.class)
                .map(leaveOut -> new OpenRow(entrant, ((Function<BitSet, Map<?, ?>>) leaveOut).apply(steps)))
                .orElse(this);
    }

    long run(int from, int to) {
        return run.applyAsLong(from, to);
    }

    void refill() {
        get("refill", Runnable.class).run();
    }

    void verify() {
        find("verify", Runnable.class).ifPresent(Runnable::run);
    }

    IntConsumer marker() {
        return find("mark", IntConsumer.class).orElse(_ -> Whereabouts.mark(entrant.label(), "its sample"));
    }

    Binding binding() {
        return Binding.valueOf(get("binding", String.class));
    }

    /** Is 0 where the build does not say. */
    long number(String key) {
        return find(key, Long.class).orElse(0L);
    }

    <T> Optional<T> find(String key, Class<T> type) {
        return Optional.ofNullable(entry.get(key)).map(type::cast);
    }

    private <T> T get(String key, Class<T> type) {
        return find(key, type).orElseThrow();
    }
}
