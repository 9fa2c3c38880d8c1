package pagedyno.postgres.advice.tally;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.input.wal.BlockReference;
import pagedyno.input.wal.Compression;
import pagedyno.input.wal.RecordTypes;
import pagedyno.input.wal.WalRecord;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.advice.catalog.Catalog;
import pagedyno.postgres.advice.catalog.Names;
import pagedyno.postgres.advice.catalog.RelationMap;

/** Where the WAL goes, as it was written. */
public final class Breakdown {
    /** The sums of one type of record, or one relation. */
    public static final class Tally {
        final String name;
        public long records;
        public long recordBytes;
        public long images;
        public long imageBytes;
        public long updates;
        public long hotUpdates;

        Tally(String name) {
            this.name = name;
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

        void add(Tally other) {
            records += other.records;
            recordBytes += other.recordBytes;
            images += other.images;
            imageBytes += other.imageBytes;
            updates += other.updates;
            hotUpdates += other.hotUpdates;
        }

        WalSummary.Share share(@Nullable String label) {
            return new WalSummary.Share(name, label, records, recordBytes, images, imageBytes, updates, hotUpdates);
        }
    }

    public final Tally total = new Tally("");
    public long firstLsn;
    public long lastLsn;

    /** That of the last compressed image, and how many uncompressed ones followed it. */
    public Compression lastMethod = Compression.OFF;

    public long plainImagesSince;

    private final Tally[] types = new Tally[RecordTypes.COUNT];
    private final RelationMap<Tally> relations = new RelationMap<>(Tally::new);
    private final long[] imagesByCompression = new long[Compression.values().length];

    public Breakdown() {
        Arrays.setAll(types, _ -> new Tally(""));
    }

    /** An image counts for its own relation, and the rest of a record for that of its first block. */
    @SuppressWarnings("EnumOrdinal") // An array is what this hot path can afford.
    public void add(WalRecord record) {
        firstLsn = total.records == 0 ? record.lsn() : firstLsn;
        lastLsn = record.lsn();
        Tally type = types[RecordTypes.of(record)];
        int rest = record.length();
        for (int i = 0; i < record.blockCount(); i++) {
            BlockReference block = record.block(i);
            if (block.hasImage()) {
                rest -= block.storedLength();
                boolean compressed = block.compression() != Compression.OFF;
                lastMethod = compressed ? block.compression() : lastMethod;
                plainImagesSince = compressed ? 0 : plainImagesSince + 1;
                imagesByCompression[block.compression().ordinal()]++;
                total.addImage(block.storedLength());
                type.addImage(block.storedLength());
                relations.get(block).addImage(block.storedLength());
            }
        }
        total.addRecord(record, rest);
        type.addRecord(record, rest);
        if (record.blockCount() > 0) {
            relations.get(record.block(0)).addRecord(record, rest);
        }
    }

    @SuppressWarnings("EnumOrdinal")
    public Map<String, Long> imagesByCompression() {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (Compression compression : Compression.values()) {
            counts.put(compression.toString(), imagesByCompression[compression.ordinal()]);
        }
        return counts;
    }

    public List<WalSummary.Share> managers() {
        return byType(type -> RecordTypes.managerName(type >> 4));
    }

    public List<WalSummary.Share> recordTypes(int version) {
        return byType(type -> RecordTypes.name(type, version));
    }

    private List<WalSummary.Share> byType(IntFunction<String> name) {
        Map<String, Tally> sums = new HashMap<>();
        IntStream.range(0, types.length)
                .filter(type -> types[type].records > 0)
                .forEach(type ->
                        sums.computeIfAbsent(name.apply(type), Tally::new).add(types[type]));
        return largestFirst(sums.values().stream().map(sum -> sum.share(null)));
    }

    public List<WalSummary.Share> relations(Names names) {
        return largestFirst(relations.values().stream()
                .map(tally -> tally.share(
                        names.find(tally.name).map(Catalog.Relation::label).orElse(null))));
    }

    public List<WalSummary.Share> databases(Names names) {
        Map<String, Tally> sums = new HashMap<>();
        for (Tally tally : relations.values()) {
            String[] numbers = tally.name.split("/", -1);
            String database = numbers.length == 1 ? tally.name : names.database(Long.parseLong(numbers[1]));
            sums.computeIfAbsent(database, Tally::new).add(tally);
        }
        return largestFirst(sums.values().stream().map(sum -> sum.share(null)));
    }

    private static List<WalSummary.Share> largestFirst(Stream<WalSummary.Share> shares) {
        return shares.filter(share -> share.recordBytes() > 0)
                .sorted(Comparator.comparingLong(WalSummary.Share::recordBytes)
                        .reversed()
                        .thenComparing(WalSummary.Share::name))
                .toList();
    }
}
