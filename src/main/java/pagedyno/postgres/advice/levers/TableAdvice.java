package pagedyno.postgres.advice.levers;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.NumberText;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.advice.catalog.Catalog;
import pagedyno.postgres.advice.catalog.Names;
import pagedyno.postgres.advice.tally.HotBlockers;

/** The WAL of each table with all that belongs to it, and what would make more of its updates HOT. */
public final class TableAdvice {
    private final Map<Catalog.Relation, List<WalSummary.Share>> parts = new LinkedHashMap<>();
    private final Map<String, Long> indexBytes = new HashMap<>();
    private final @Nullable HotBlockers blockers;

    public TableAdvice(Names names, List<WalSummary.Share> relations, @Nullable HotBlockers blockers) {
        this.blockers = blockers;
        for (WalSummary.Share share : relations) {
            names.find(share.name()).ifPresent(relation -> {
                parts.computeIfAbsent(names.owners(relation).getLast(), _ -> new ArrayList<>())
                        .add(share);
                indexBytes.merge(names.root(relation).id(), share.recordBytes(), Long::sum);
            });
        }
    }

    public List<WalAnswer.TableShare> shares() {
        return parts.entrySet().stream()
                .map(table -> share(table.getKey(), table.getValue()))
                .sorted(Comparator.comparingLong(WalAnswer.TableShare::recordBytes)
                        .reversed())
                .toList();
    }

    private WalAnswer.TableShare share(Catalog.Relation table, List<WalSummary.Share> its) {
        List<HotBlockers.Cause> causes = causes(table);
        return new WalAnswer.TableShare(
                table.database(),
                table.label(),
                its.stream().mapToLong(WalSummary.Share::recordBytes).sum(),
                its.stream().mapToLong(WalSummary.Share::updates).sum(),
                its.stream().mapToLong(WalSummary.Share::hotUpdates).sum(),
                Predictions.finite(100 * judged(table)),
                causes.stream()
                        .filter(cause -> cause.index == null)
                        .mapToLong(cause -> cause.updates)
                        .sum(),
                its,
                causes.stream()
                        .filter(cause -> cause.index != null)
                        .map(cause -> new WalAnswer.HotBlocker(
                                requireNonNull(cause.index).label(), cause.updates, saving(cause)))
                        .sorted(Comparator.comparingLong(WalAnswer.HotBlocker::savingBytes)
                                .reversed())
                        .toList());
    }

    private List<HotBlockers.Cause> causes(Catalog.Relation table) {
        return blockers == null ? List.of() : blockers.causes(table);
    }

    private double judged(Catalog.Relation table) {
        return blockers == null ? Double.NaN : blockers.judgedShare(table);
    }

    /** The updates that could not be judged are taken to be like the others. */
    private long saving(HotBlockers.Cause cause) {
        return Math.round(Math.max(0, (double) cause.entryBytes) / judged(cause.table))
                + (cause.index == null ? 0 : indexBytes.getOrDefault(cause.index.id(), 0L));
    }

    /** An index that enforces a constraint is never offered for dropping. */
    List<WalAnswer.Lever> levers(long allBytes) {
        return parts.keySet().stream()
                .flatMap(table -> causes(table).stream())
                .filter(cause -> cause.index == null || !cause.index.constraint())
                .map(cause -> {
                    String basis = NumberText.count(cause.updates, "update") + " from being HOT ("
                            + NumberText.percent(judged(cause.table)) + " of those that were not could be judged)";
                    String where =
                            " -- in the database " + cause.table.database().replaceAll("\\p{Cntrl}", " ");
                    double percent = 100.0 * (double) saving(cause) / (double) allBytes;
                    return cause.index == null
                            ? new WalAnswer.Lever(
                                    "fillfactor",
                                    "Lower the fillfactor of " + cause.table.label(),
                                    saving(cause),
                                    percent,
                                    "Full pages kept " + basis
                                            + ". The saving is the most that room could give; the table grows, and old pages gain room only when rewritten. Set it on each partition, if it has any.",
                                    List.of("ALTER TABLE " + cause.table.quoted() + " SET (fillfactor = 85);" + where))
                            : new WalAnswer.Lever(
                                    "index",
                                    "Drop the index " + cause.index.label(),
                                    saving(cause),
                                    percent,
                                    "It alone kept " + basis
                                            + ". Queries may need it: WAL does not show reads, so look at pg_stat_user_indexes on every server first.",
                                    List.of("DROP INDEX " + cause.index.quoted() + ";" + where));
                })
                .toList();
    }
}
