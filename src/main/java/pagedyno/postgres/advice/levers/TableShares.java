package pagedyno.postgres.advice.levers;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.advice.catalog.Catalog;
import pagedyno.postgres.advice.tally.TableUpdates;

/** The WAL of each table with all that belongs to it, and what kept its updates from being HOT. */
public final class TableShares {
    private TableShares() {}

    /** The largest first. */
    public static List<WalAnswer.TableShare> of(Evidence evidence, List<WalSummary.Share> relations) {
        Map<Catalog.Relation, List<WalSummary.Share>> parts = new LinkedHashMap<>();
        for (WalSummary.Share share : relations) {
            Optional<Catalog.Relation> owner = evidence.names
                    .find(share.name())
                    .map(evidence.names::owners)
                    .map(List::getLast);
            owner.ifPresent(table ->
                    parts.computeIfAbsent(table, _ -> new ArrayList<>()).add(share));
        }
        Map<Catalog.Relation, TableUpdates> updates = new HashMap<>();
        evidence.tallies.updates.tables().forEach(table -> updates.put(table.table, table));
        List<WalAnswer.TableShare> shares = new ArrayList<>();
        parts.forEach((table, own) -> shares.add(share(evidence, table, own, Optional.ofNullable(updates.get(table)))));
        shares.sort(Comparator.comparingLong(share -> -share.recordBytes()));
        return shares;
    }

    private static WalAnswer.TableShare share(
            Evidence evidence, Catalog.Relation table, List<WalSummary.Share> parts, Optional<TableUpdates> updates) {
        return new WalAnswer.TableShare(
                table.database(),
                table.label(),
                parts.stream().mapToLong(WalSummary.Share::recordBytes).sum(),
                parts.stream().mapToLong(WalSummary.Share::updates).sum(),
                parts.stream().mapToLong(WalSummary.Share::hotUpdates).sum(),
                updates.map(its -> 100.0
                                * (double) (its.staying.judged + its.leaving.judged)
                                / (double) (its.staying.updates + its.leaving.updates))
                        .filter(Double::isFinite)
                        .orElse(null),
                updates.map(its -> new FillfactorLever(evidence, its).fullPageUpdates())
                        .orElse(0L),
                parts,
                updates.stream()
                        .flatMap(its -> IndexLever.of(evidence, its).stream())
                        .map(set -> new WalAnswer.HotBlocker(
                                set.names(), set.blocked(), Math.round(set.saving(evidence.today))))
                        .toList());
    }
}
