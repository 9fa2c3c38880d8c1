package pagedyno.postgres.advice.tally;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Lists;
import pagedyno.input.wal.BlockReference;
import pagedyno.input.wal.Outcome;
import pagedyno.input.wal.RecordTypes;
import pagedyno.input.wal.WalRecord;
import pagedyno.kernel.page.Pages;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.catalog.Names;
import pagedyno.postgres.advice.catalog.RelationMap;

/** Gives each byte of each record to one kind of {@link Work} and one {@link Statement} on one file, so that the shares add up. */
public final class Causes {
    /** Beyond this, the oldest count as committed. That bounds the memory. */
    private static final int MOST_OPEN = 100_000;

    private static final int READ_PAGES = 1 << 17;

    private record Type(
            String name,
            @Nullable Work work,
            boolean inIndex,
            @Nullable Statement row) {}

    /** An image that a reader logged. The page's next change takes it over, since that would have logged it otherwise. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record ReadPage(long page, long[] sum, int bytes) {}

    private final int version;
    private final Names names;
    private final @Nullable Type[] types = new Type[RecordTypes.COUNT];
    private final RelationMap<WalFile> files;
    private final WalFile noFile;
    private final SequencedMap<Integer, Transaction> open = new LinkedHashMap<>();
    private final @Nullable ReadPage[] readPages = new ReadPage[READ_PAGES];
    private final Map<String, Long> withoutWords = new TreeMap<>();

    public Causes(int version, Names names) {
        this.version = version;
        this.names = names;
        files = new RelationMap<>(name -> new WalFile(name, names));
        noFile = new WalFile("", names);
    }

    void add(WalRecord record) {
        Type type = typeOf(record);
        Work work = type.work;
        if (work == null) {
            withoutWords.merge(type.name, (long) record.length(), Long::sum);
            return;
        }
        if (record.blockCount() == 0) {
            var _ = noFile.add(work, Statement.ANY, false, record.length());
            follow(record, type.name);
            return;
        }
        WalFile file = files.get(record.block(0));
        Transaction transaction = record.xid() == 0 ? null : transaction(record.xid());
        if (transaction != null && file.awaitsMaker) {
            transaction.makes(file);
        }
        if (transaction != null && !file.isSystem) {
            explain(record, type, file, transaction);
        }
        int rest = record.length() - record.oldRowBytes();
        for (int i = 0; i < record.blockCount(); i++) {
            rest -= addBlock(record, record.block(i), type, work, transaction);
        }
        if (record.oldRowBytes() > 0) {
            add(file, Work.OLD_ROWS, type, transaction, record.oldRowBytes());
        }
        if (work == Work.ROW_LOCKS && transaction != null && !file.isSystem) {
            transaction.locksRow(file, record.block(0).pageHash(), rest);
        } else {
            add(file, work, type, transaction, rest);
        }
    }

    private Transaction transaction(int xid) {
        if (open.size() > MOST_OPEN) {
            open.pollFirstEntry().getValue().end(false, List.of());
        }
        return open.computeIfAbsent(xid, _ -> new Transaction());
    }

    /** Tells a transaction what a record shows of its statement. */
    private static void explain(WalRecord record, Type type, WalFile file, Transaction transaction) {
        if (type.row != null) {
            Statement statement =
                    record.isSpeculative() ? Statement.UPSERT : record.movesRow() ? Statement.MOVE : type.row;
            transaction.changesRow(
                    file, statement, record.block(record.leavesPage() ? 1 : 0).pageHash());
        } else if (type.work == Work.ROW_LOCKS) {
            transaction.locksRow(file, record.block(0).pageHash(), 0);
        } else if (record.logsNewPages() && holdsRows(file, record.block(0))) {
            transaction.fillsBy(Statement.REWRITE);
        }
    }

    /** Only a table's pages have no special space. */
    private static boolean holdsRows(WalFile file, BlockReference block) {
        if (file.holdsRows == null && block.fork() == 0 && block.hasImage()) {
            file.holdsRows = block.image()
                    .restore()
                    .map(page -> Pages.special(page) == Pages.SIZE)
                    .orElse(null);
        }
        return Objects.equals(file.holdsRows, true);
    }

    /** Returns the bytes of its image. */
    private int addBlock(
            WalRecord record, BlockReference block, Type type, Work work, @Nullable Transaction transaction) {
        long page = block.pageHash();
        int slot = (int) page & (READ_PAGES - 1);
        ReadPage read = readPages[slot];
        int stored = block.hasImage() ? block.storedLength() : 0;
        int image = stored;
        boolean onlyHints = record.onlyHints(block);
        if (read != null && read.page == page && (block.hasImage() || !onlyHints)) {
            readPages[slot] = null;
            // A change with an image of its own lies in a later cycle.
            if (!block.hasImage() && !block.startsPage()) {
                read.sum[0] -= read.bytes;
                image = read.bytes;
            }
        }
        if (image == 0) {
            return 0;
        }
        WalFile file = files.get(block);
        Work kind = onlyHints ? Work.HINT_IMAGES : work.ofImage(type.inIndex, record.forcesImage(block));
        if (transaction != null && onlyHints && transaction.makesFiles() && !file.isSystem) {
            transaction.add(file, kind, null, image);
        } else if (onlyHints || (work == Work.PRUNING && !type.inIndex)) {
            readPages[slot] = new ReadPage(page, file.add(kind, Statement.READ, false, image), image);
        } else {
            add(file, kind, type, transaction, image);
        }
        return stored;
    }

    private static void add(WalFile file, Work work, Type type, @Nullable Transaction transaction, int bytes) {
        if (transaction == null || (type.work == Work.PRUNING && !type.inIndex) || type.work == Work.HINT_IMAGES) {
            var _ = file.add(work, withoutTransaction(type), false, bytes);
        } else if (type.work == Work.NEW_PAGES) {
            transaction.add(file, work, null, bytes);
        } else if (file.isSystem || type.work == Work.SEQUENCES) {
            transaction.add(file, work, Statement.ANY, bytes);
        } else {
            transaction.add(file, work, bytes);
        }
    }

    private static Statement withoutTransaction(Type type) {
        return switch (requireNonNull(type.work)) {
            case VACUUM -> Statement.VACUUM;
            case NEW_PAGES -> Statement.BUILD;
            case INDEX_ENTRIES, EXTENSION_PAGES -> Statement.UPKEEP;
            case PRUNING, HINT_IMAGES -> type.inIndex ? Statement.UPKEEP : Statement.READ;
            default -> Statement.ANY;
        };
    }

    /** The records without a page that say what a transaction does, and how it ends. */
    private void follow(WalRecord record, String type) {
        if (type.startsWith("Transaction/COMMIT") || type.startsWith("Transaction/ABORT")) {
            Outcome outcome = Outcome.of(record, version);
            List<WalFile> dropped = outcome.dropped().stream()
                    .map(file -> files.get(file.space(), file.number()))
                    .toList();
            for (int xid : outcome.xids()) {
                Transaction ended = open.remove(xid);
                if (ended != null) {
                    ended.end(type.startsWith("Transaction/ABORT"), dropped);
                }
            }
        } else if (type.equals("Storage/CREATE")) {
            record.createdFile()
                    .map(made -> files.get(made.space(), made.number()))
                    .ifPresent(file -> {
                        file.awaitsMaker = true;
                        if (record.xid() != 0) {
                            transaction(record.xid()).makes(file);
                        }
                    });
        } else if (record.xid() != 0 && type.startsWith("Database/CREATE")) {
            transaction(record.xid()).fillsBy(Statement.CREATE_DATABASE);
        } else if (record.xid() != 0 && type.equals("Standby/LOCK")) {
            record.lockedRelations().stream()
                    .flatMap(id -> names.withId(id).stream())
                    .forEach(relation -> transaction(record.xid())
                            .locks(names.owners(relation).getLast()));
        }
    }

    private Type typeOf(WalRecord record) {
        int number = RecordTypes.of(record);
        Type type = types[number];
        if (type == null) {
            String name = RecordTypes.name(number, version);
            Work work = Work.of(name).orElse(null);
            type = new Type(name, work, name.matches("(Btree|Hash|Gin|Gist|SPGist|BRIN)/.*"), rowStatement(name, work));
            types[number] = type;
        }
        return type;
    }

    private static @Nullable Statement rowStatement(String type, @Nullable Work work) {
        return switch (work) {
            case INSERTS ->
                type.contains("MULTI")
                        ? Statement.COPY
                        : type.contains("CONFIRM") ? Statement.UPSERT : Statement.INSERT;
            case UPDATES -> Statement.UPDATE;
            case DELETES -> Statement.DELETE;
            case null, default -> null;
        };
    }

    /** What is still open counts as committed. */
    void finish() {
        open.values().forEach(transaction -> transaction.end(false, List.of()));
        open.clear();
    }

    /** The largest first; after {@code most} of them, one stands for the rest. */
    public List<WalAnswer.Cause> list(int most) {
        return new CauseWords(names).list(Lists.concat(files.values(), List.of(noFile)), withoutWords, most);
    }
}
