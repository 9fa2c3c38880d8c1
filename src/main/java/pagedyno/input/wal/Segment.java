package pagedyno.input.wal;

import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Consumer;
import pagedyno.input.files.Member;

/** A file that holds a segment of WAL from {@code start} on, and perhaps the next ones too. What lies from {@code end} on belongs to another timeline. */
record Segment(Member file, WalFormat format, int timeline, long start, long end) {
    boolean isPartial() {
        return file.fileName().contains(".partial");
    }

    Segment startingAt(long lsn) {
        return new Segment(file, format, timeline, lsn, end);
    }

    Segment endingAt(long lsn) {
        return new Segment(file, format, timeline, start, lsn);
    }

    /** Reads it alone, and returns how many of its pages are sound. */
    long scan(Consumer<WalRecord> records) {
        RecordScanner scanner = new RecordScanner(format, records, _ -> {});
        ReadAhead.read(List.of(this), scanner, _ -> {}, _ -> {}, () -> false);
        return scanner.soundPages();
    }

    /** In microseconds since 2000. */
    LongSummaryStatistics commitTimes() {
        LongSummaryStatistics times = new LongSummaryStatistics();
        var _ = scan(record -> {
            if (record.commitMicros() > 0) {
                times.accept(record.commitMicros());
            }
        });
        return times;
    }
}
