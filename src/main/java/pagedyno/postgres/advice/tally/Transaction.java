package pagedyno.postgres.advice.tally;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Lists;
import pagedyno.postgres.advice.catalog.Catalog;

/**
 * The bytes of one open transaction, by file, work and statement. Its records come in an order that tells their statement:
 *
 * <pre>
 * INSERT, COPY   [TOAST rows]  the row  its index entries
 * UPDATE         [a lock, if the row leaves its page or has TOAST]  [TOAST rows]  the new version  its index entries
 * DELETE         the row  [TOAST rows]
 * a move         a delete with a flag  [TOAST rows]  an insert  its index entries
 * a rewrite      new files  their rows or whole pages  whole pages of their indexes
 * </pre>
 */
final class Transaction {
    /** Of the statements that fill a file, a later one here stands for an earlier one too. */
    private static final List<Statement> FILLINGS =
            List.of(Statement.BUILD, Statement.FILL, Statement.REWRITE, Statement.CREATE_DATABASE);

    /** With no statement, the bytes wait for the row that explains them, or for the end if their file is new. */
    private record Key(WalFile file, Work work, @Nullable Statement statement) {}

    private final Map<Key, long[]> bytes = new HashMap<>();
    private final Map<Key, long[]> waiting = new HashMap<>(2);
    private final Set<WalFile> made = new HashSet<>(0);
    private final Set<Catalog.Relation> lockedTables = new HashSet<>(0);

    /** That of its last row, whose index entries follow. */
    private @Nullable Statement current;

    /** What it does to the files that it has made. */
    private Statement filling = Statement.BUILD;

    private boolean isMoving;
    private boolean waitsForToast;
    private @Nullable WalFile lockedFile;
    private long lockedPage;
    private long lockBytes;

    void makes(WalFile file) {
        made.add(file);
        file.awaitsMaker = false;
    }

    /** Two are enough to know that it is not one. */
    void locks(Catalog.Relation table) {
        if (lockedTables.size() < 2) {
            lockedTables.add(table);
        }
    }

    /** Of these statements, each later one explains the records of those before it too. */
    void fillsBy(Statement statement) {
        filling = FILLINGS.indexOf(statement) > FILLINGS.indexOf(filling) ? statement : filling;
    }

    /** A row is inserted, updated or deleted. Its bytes follow. */
    void changesRow(WalFile file, Statement statement, long oldPage) {
        if (file.isToast) {
            waitsForToast = statement != Statement.DELETE || lockedFile != null;
            return;
        }
        boolean inserts = statement == Statement.INSERT;
        current = inserts && isMoving ? Statement.MOVE : statement;
        if (inserts && made.contains(file)) {
            fillsBy(Statement.FILL);
            current = null;
        }
        isMoving = statement == Statement.MOVE;
        waitsForToast = false;
        if (file.equals(lockedFile) && oldPage == lockedPage && statement != Statement.INSERT) {
            add(bytes, new Key(file, statement == Statement.DELETE ? Work.DELETES : Work.UPDATES, current), lockBytes);
            lockedFile = null;
            settleWaiting(current);
        } else if (lockedFile == null || file.table != null) {
            // Without a catalogue, a row between a lock and its update may be a TOAST value.
            settleLock();
            settleWaiting(current);
        }
    }

    private void settleWaiting(@Nullable Statement statement) {
        if (!waiting.isEmpty()) {
            waiting.forEach((key, sum) -> add(bytes, new Key(key.file, key.work, statement), sum[0]));
            waiting.clear();
        }
    }

    /** The lock is one of its own, unless an update or a delete of its page comes next. */
    void locksRow(WalFile file, long page, long recordBytes) {
        if (!file.equals(lockedFile) || page != lockedPage) {
            settleLock();
            lockBytes = 0;
        }
        lockedFile = file;
        lockedPage = page;
        lockBytes += recordBytes;
    }

    private void settleLock() {
        if (lockedFile != null) {
            add(bytes, new Key(lockedFile, Work.ROW_LOCKS, Statement.ANY), lockBytes);
            long[] images = waiting.remove(new Key(lockedFile, Work.IMAGES, null));
            if (images != null) {
                add(lockedFile, Work.IMAGES, Statement.LOCK, images[0]);
            }
            lockedFile = null;
            settleWaiting(current == null ? Statement.ANY : current);
        }
    }

    /** Bytes that belong to the statement that is running. */
    void add(WalFile file, Work work, long count) {
        if (made.contains(file) && current != Statement.COPY) {
            add(bytes, new Key(file, work, null), count);
        } else if (waitsForToast || lockedFile != null) {
            add(waiting, new Key(file, work, null), count);
        } else {
            add(file, work, current != null ? current : Statement.ANY, count);
        }
    }

    /** With no statement, it is the one that fills the new files. */
    void add(WalFile file, Work work, @Nullable Statement statement, long count) {
        add(bytes, new Key(file, work, statement), count);
    }

    boolean makesFiles() {
        return !made.isEmpty();
    }

    private static void add(Map<Key, long[]> sums, Key key, long count) {
        sums.computeIfAbsent(key, _ -> new long[1])[0] += count;
    }

    /** Hands its bytes to their files. */
    void end(boolean rolledBack, List<WalFile> dropped) {
        settleLock();
        settleWaiting(current != null ? current : Statement.INSERT);
        bytes.forEach(
                (key, sum) -> key.file.add(key.work, requireNonNullElse(key.statement, filling), rolledBack, sum[0]));
        dropped.forEach(file -> file.isDropped = true);
        if (lockedTables.size() == 1) {
            Lists.concat(made, dropped).stream()
                    .filter(file -> file.table == null)
                    .forEach(file -> file.table = lockedTables.iterator().next());
        }
    }
}
