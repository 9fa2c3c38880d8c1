package pagedyno.advice;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pagedyno.result.WalSummary;
import pagedyno.wal.BlockReference;
import pagedyno.wal.Compression;
import pagedyno.wal.WalRecord;

/** Where the WAL goes, as it was written. */
final class Breakdown {
    /** Later relations count as one, which bounds the memory. */
    private static final int MAX_RELATIONS = 200_000;

    private static final int SHOWN_RELATIONS = 100;

    /** The sums of one resource manager or relation. */
    static final class Tally {
        final long space;
        final int file;
        long records;
        long recordBytes;
        long images;
        long imageBytes;
        long updates;
        long hotUpdates;

        Tally(long space, int file) {
            this.space = space;
            this.file = file;
        }

        void addRecord(WalRecord record, int bytes) {
            records++;
            recordBytes += bytes;
            if (record.isUpdate()) {
                updates++;
                hotUpdates += record.isHotUpdate() ? 1 : 0;
            }
        }

        void addImage(int bytes) {
            images++;
            imageBytes += bytes;
            recordBytes += bytes;
        }

        WalSummary.Share share(String name) {
            return new WalSummary.Share(name, records, recordBytes, images, imageBytes, updates, hotUpdates);
        }
    }

    private record Relation(long space, int file) {}

    final Tally total = new Tally(0, 0);
    long rawImageBytes;
    long savedBytes;
    long firstLsn;
    long lastLsn;

    private final Tally[] managers = new Tally[256];
    private final Map<Relation, Tally> relations = new HashMap<>();
    private final Tally furtherRelations = new Tally(0, 0);
    private final Tally[] recentRelations = new Tally[1024];
    private final long[] imagesByCompression = new long[Compression.values().length];
    private long earlierMicros;
    private long firstCommit;
    private long lastCommit;

    Breakdown() {
        Arrays.setAll(managers, _ -> new Tally(0, 0));
        Arrays.fill(recentRelations, furtherRelations);
    }

    /** An image counts for its own relation, and the rest of a record for that of its first block. */
    @SuppressWarnings("EnumOrdinal") // An array is what this hot path can afford.
    void add(WalRecord record) {
        firstLsn = total.records == 0 ? record.lsn() : firstLsn;
        lastLsn = record.lsn();
        Tally manager = managers[record.manager()];
        int rest = record.length();
        for (int i = 0; i < record.blockCount(); i++) {
            BlockReference block = record.block(i);
            if (block.hasImage()) {
                rest -= block.storedLength();
                rawImageBytes += block.rawLength();
                savedBytes += block.bytesSaved();
                imagesByCompression[block.compression().ordinal()]++;
                total.addImage(block.storedLength());
                manager.addImage(block.storedLength());
                relation(block).addImage(block.storedLength());
            }
        }
        total.addRecord(record, rest);
        manager.addRecord(record, rest);
        if (record.blockCount() > 0) {
            relation(record.block(0)).addRecord(record, rest);
        }
        addTime(record);
    }

    /** Time passes from the first commit to the last, but not across a gap. */
    private void addTime(WalRecord record) {
        if (record.link() == WalRecord.Link.NONE) {
            earlierMicros += lastCommit - firstCommit;
            firstCommit = 0;
            lastCommit = 0;
        }
        long commit = record.commitMicros();
        if (commit > 0) {
            firstCommit = firstCommit == 0 ? commit : firstCommit;
            lastCommit = Math.max(lastCommit, commit);
        }
    }

    private Tally relation(BlockReference block) {
        int slot = block.file() & (recentRelations.length - 1);
        if (recentRelations[slot].file != block.file() || recentRelations[slot].space != block.space()) {
            Relation key = new Relation(block.space(), block.file());
            recentRelations[slot] = relations.size() < MAX_RELATIONS
                    ? relations.computeIfAbsent(key, _ -> new Tally(key.space, key.file))
                    : relations.getOrDefault(key, furtherRelations);
        }
        return recentRelations[slot];
    }

    /** NaN where fewer than two commits show a rate. */
    double seconds() {
        long micros = earlierMicros + lastCommit - firstCommit;
        return micros > 0 ? (double) micros / 1e6 : Double.NaN;
    }

    @SuppressWarnings("EnumOrdinal")
    Map<String, Long> imagesByCompression() {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (Compression compression : Compression.values()) {
            counts.put(compression.toString(), imagesByCompression[compression.ordinal()]);
        }
        return counts;
    }

    List<WalSummary.Share> managers() {
        return largestFirst(IntStream.range(0, managers.length)
                .mapToObj(id -> managers[id].share(
                        id < WalRecord.MANAGERS.size() ? WalRecord.MANAGERS.get(id) : "custom" + id)));
    }

    List<WalSummary.Share> relations() {
        return largestFirst(Stream.concat(
                Stream.of(furtherRelations.share("further relations")),
                relations.values().stream()
                        .map(tally -> tally.share(Integer.toUnsignedString((int) tally.space) + "/"
                                + (tally.space >>> 32) + "/" + Integer.toUnsignedString(tally.file)))));
    }

    private static List<WalSummary.Share> largestFirst(Stream<WalSummary.Share> shares) {
        return shares.filter(share -> share.recordBytes() > 0)
                .sorted(Comparator.comparingLong(WalSummary.Share::recordBytes)
                        .reversed()
                        .thenComparing(WalSummary.Share::name))
                .limit(SHOWN_RELATIONS)
                .toList();
    }
}
