package pagedyno.postgres.advice.tally;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import pagedyno.harness.result.Lists;
import pagedyno.postgres.advice.catalog.Catalog;

/** The updates of a table and its partitions that were not HOT, why, and what its indexes wrote. */
public final class TableUpdates {
    public final Catalog.Relation table;
    public final Kind staying = new Kind();
    public final Kind leaving = new Kind();
    public final List<IndexWrites> indexes = new ArrayList<>();

    /** By the plain table or partition. */
    public final Map<Catalog.Relation, NewPages> newPages = new LinkedHashMap<>();

    /** Those that stayed on their page, or those that left it. The ones whose rows could be compared stand for all. */
    public static final class Kind {
        /** More than any real table has, and a bound on the memory. */
        private static final int MOST_SETS = 64;

        public long updates;
        public long judged;

        /** By the indexes whose columns had changed. */
        private final Map<Set<Catalog.Relation>, Long> byBlockers = new LinkedHashMap<>();

        void judge(Set<Catalog.Relation> blockers) {
            judged++;
            if (byBlockers.size() < MOST_SETS || byBlockers.containsKey(blockers)) {
                byBlockers.merge(blockers, 1L, Long::sum);
            }
        }

        public List<Set<Catalog.Relation>> blockerSets() {
            return Lists.where(byBlockers.keySet(), set -> !set.isEmpty());
        }

        /** The share that changed a column of these indexes, and of no other; for no index, the share that changed none. */
        public double shareBlockedBy(Set<Catalog.Relation> indexes) {
            return (double) byBlockers.entrySet().stream()
                            .filter(set -> indexes.containsAll(set.getKey())
                                    && set.getKey().isEmpty() == indexes.isEmpty())
                            .mapToLong(Map.Entry::getValue)
                            .sum()
                    / (double) Math.max(1, judged);
        }

        public long blockedBy(Set<Catalog.Relation> indexes) {
            return Math.round((double) updates * shareBlockedBy(indexes));
        }
    }

    TableUpdates(Catalog.Relation table) {
        this.table = table;
    }
}
