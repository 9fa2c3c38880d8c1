package pagedyno.wal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import pagedyno.result.Failure;
import pagedyno.result.NumberText;
import pagedyno.result.WalProblem;

/** The WAL in some files, in order: one file for each segment, along the newest timeline, as recovery would read it. */
public final class WalArchive {
    private final WalFormat format;
    private final List<Segment> segments;
    private final List<WalProblem> skipped = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    /** Is empty where no file looks like WAL by name or content. */
    public static Optional<WalArchive> of(List<Path> files) {
        List<Probe> probes = probe(files);
        List<Probe> headed =
                probes.stream().filter(probe -> probe.format() != null).toList();
        if (headed.isEmpty()) {
            probes.stream().filter(probe -> probe.name() != null).findFirst().ifPresent(probe -> {
                throw new Failure(probe.file() + ": holds no WAL: "
                        + requireNonNullElse(probe.problem(), "it starts with zeros"));
            });
            return Optional.empty();
        }
        Probe first = headed.getFirst();
        for (Probe other : headed) {
            if (!requireNonNull(other.format()).equals(first.format())) {
                throw new Failure(first.file() + " and " + other.file() + ": WAL of two clusters is mixed ("
                        + cluster(first) + " and " + cluster(other) + "): give one cluster's files at a time");
            }
        }
        return Optional.of(new WalArchive(requireNonNull(first.format()), probes));
    }

    /** A failure in a parallel stream would be that of any file; this way it is the first one's. */
    private static List<Probe> probe(List<Path> files) {
        return files.stream()
                .gather(Gatherers.mapConcurrent(ReadAhead.FILES_AT_ONCE, Probe::of))
                .toList();
    }

    private static String cluster(Probe probe) {
        WalFormat format = requireNonNull(probe.format());
        return "system " + Long.toUnsignedString(format.systemId()) + " of PostgreSQL " + format.version();
    }

    private WalArchive(WalFormat format, List<Probe> probes) {
        this.format = format;
        List<Segment> found = new ArrayList<>();
        int unwritten = 0;
        int others = 0;
        for (Probe probe : probes) {
            if (probe.format() == null && probe.name() == null) {
                others++;
                continue;
            }
            Segment segment = probe.segment(format);
            if (probe.format() != null && probe.address() < segment.start()) {
                unwritten++;
            } else if (probe.format() != null && probe.address() > segment.start()) {
                skip(segment, "its name does not fit its content, which starts at " + WalFormat.lsn(probe.address()));
            } else if (probe.format() != null || hasLaterPages(segment)) {
                found.add(segment);
            } else if (probe.problem() != null) {
                skip(segment, probe.problem());
            } else {
                unwritten++;
            }
        }
        if (found.isEmpty()) {
            throw new Failure(
                    skipped.isEmpty()
                            ? probes.stream()
                                            .filter(probe -> probe.format() != null)
                                            .findFirst()
                                            .orElseThrow()
                                            .file()
                                    + ": holds only old WAL under a later name: the segment was recycled, and not yet written again"
                            : skipped.getFirst().file() + ": "
                                    + skipped.getFirst().reason());
        }
        List<Segment> followed = Timelines.follow(found, probes, notes::add);
        segments =
                followed.stream()
                        .collect(groupingBy(Segment::start, TreeMap::new, Collectors.toList()))
                        .values()
                        .stream()
                        .map(WalArchive::fullest)
                        .toList();
        StringJoiner leftOut = new StringJoiner(", ", "Left out: ", ".").setEmptyValue("");
        describe(leftOut, found.size() - segments.size(), "duplicate or superseded segment");
        describe(leftOut, unwritten, "recycled or unwritten segment");
        describe(leftOut, others, "other file");
        if (leftOut.length() > 0) {
            notes.add(leftOut.toString());
        }
    }

    private static void describe(StringJoiner parts, int count, String noun) {
        if (count > 0) {
            parts.add(NumberText.count(count, noun));
        }
    }

    private void skip(Segment segment, String reason) {
        skipped.add(new WalProblem("skipped", segment.file().toString(), WalFormat.lsn(segment.start()), null, reason));
    }

    private static boolean hasLaterPages(Segment segment) {
        return soundBytes(segment) > 0;
    }

    /** Of two copies one may be older, cut or damaged. */
    private static Segment fullest(List<Segment> copies) {
        Map<Segment, Long> sound = new HashMap<>();
        return Collections.max(
                copies,
                Comparator.<Segment>comparingLong(copy -> sound.computeIfAbsent(copy, WalArchive::soundBytes))
                        .thenComparing(copy -> !copy.isPartial())
                        .thenComparing(copy -> !copy.compressed()));
    }

    private static long soundBytes(Segment segment) {
        long[] bytes = {0};
        RecordScanner scanner = new RecordScanner(segment.format(), record -> bytes[0] += record.length(), _ -> {});
        ReadAhead.read(List.of(segment), scanner, _ -> {}, _ -> {});
        return bytes[0] + scanner.soundPages();
    }

    public WalFormat format() {
        return format;
    }

    public long fileBytes() {
        return segments.stream().mapToLong(Segment::fileBytes).sum();
    }

    /** Whether most segments are stored compressed. */
    public boolean isCompressed() {
        return 2 * segments.stream().filter(Segment::compressed).count() > segments.size();
    }

    public List<String> notes() {
        return notes;
    }

    /**
     * Hands over every sound record. Progress is told of the file bytes that are done.
     *
     * @return a sentence on where and why the WAL ends
     */
    public String read(Consumer<WalRecord> records, Consumer<WalProblem> problems, LongConsumer progress) {
        skipped.forEach(problems);
        RecordScanner scanner = new RecordScanner(format, records, problems);
        ReadAhead.read(segments, scanner, problems, progress);
        return scanner.finish(segments.getFirst().file());
    }
}
