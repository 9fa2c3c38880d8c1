package pagedyno.input.wal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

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
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.input.files.Member;

/** The WAL in some files, in order: one file for each segment, along one timeline, as recovery would read it. */
public final class WalArchive {
    private static final String WRONG_HEADER = "a bit of the segment's header is wrong";

    private final WalFormat format;
    private final List<Segment> segments;
    private final List<WalProblem> faults = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final List<Segment> found = new ArrayList<>();
    private int unwritten;
    private int others;

    public static boolean looksLikeWal(Member file) {
        Probe probe = Probe.of(file);
        return probe.format() != null || probe.name() != null;
    }

    /** Is empty where no file looks like WAL by name or content. With {@code timeline} at 0, the live one is followed. */
    public static Optional<WalArchive> of(List<Member> files, int timeline) {
        List<Probe> probes = files.stream().map(Probe::of).toList();
        List<Probe> headless = Lists.where(probes, probe -> probe.format() == null && probe.name() != null);
        headless.forEach(probe -> probe.file().unreadForm().ifPresent(cause -> {
            throw new Failure(probe.file() + ": " + cause);
        }));
        List<Probe> headed = Lists.where(probes, probe -> probe.format() != null);
        if (headed.isEmpty() && !headless.isEmpty()) {
            throw new Failure(headless.getFirst().file() + ": holds no WAL: "
                    + headless.getFirst().problem().orElse("it starts with zeros"));
        }
        return headed.isEmpty() ? Optional.empty() : Optional.of(new WalArchive(oneCluster(headed), probes, timeline));
    }

    /** Returns the format that most segments have. */
    private static WalFormat oneCluster(List<Probe> headed) {
        Map<WalFormat, List<Probe>> formats = Lists.byKey(headed, probe -> requireNonNull(probe.format()));
        Map.Entry<WalFormat, List<Probe>> usual = Collections.max(
                formats.entrySet(),
                Comparator.comparingInt(
                        format -> format.getKey().isKnown() ? format.getValue().size() : 0));
        Member first = usual.getValue().getFirst().file();
        usual.getKey().refuseIfUnknown(first.name());
        formats.forEach((other, probes) -> {
            if (!other.equals(usual.getKey()) && !(probes.size() == 1 && other.differsByOneBit(usual.getKey()))) {
                other.refuseIfUnknown(probes.getFirst().file().name());
                throw new Failure(first + " and " + probes.getFirst().file() + ": WAL of two clusters is mixed ("
                        + cluster(usual.getKey()) + " and " + cluster(other) + "): give one cluster's files at a time");
            }
        });
        return usual.getKey();
    }

    private static String cluster(WalFormat format) {
        return "system " + Long.toUnsignedString(format.systemId()) + " of PostgreSQL " + format.version();
    }

    private WalArchive(WalFormat format, List<Probe> probes, int timeline) {
        this.format = format;
        probes.forEach(this::sort);
        if (found.isEmpty()) {
            if (!faults.isEmpty()) {
                throw new Failure(
                        faults.getFirst().file() + ": " + faults.getFirst().reason());
            }
            Probe old = Lists.find(probes, probe -> probe.format() != null).orElseThrow();
            throw new Failure(old.file()
                    + ": holds only old WAL under a later name: the segment was recycled, and not yet written again");
        }
        segments = Timelines.follow(found, probes.stream().map(Probe::file).toList(), timeline, notes::add).stream()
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

    private void sort(Probe probe) {
        if (probe.format() == null && probe.name() == null) {
            others++;
            probe.file().problem().ifPresent(cause -> notes.add("Skipped " + probe.file() + ": " + cause + "."));
            return;
        }
        Segment segment = probe.segment(format);
        if (probe.format() == null) {
            if (segment.scan(_ -> {}) > 0) {
                found.add(segment);
                if (probe.opensWithPageOf(format)) {
                    fault("damage", segment, WRONG_HEADER);
                }
            } else if (segment.isPartial()) {
                unwritten++;
            } else {
                probe.problem().ifPresentOrElse(problem -> fault("skipped", segment, problem), () -> unwritten++);
            }
        } else if (probe.address() == segment.start()
                || (Long.bitCount(probe.address() ^ segment.start()) == 1 && segment.scan(_ -> {}) > 0)) {
            found.add(segment);
            if (!probe.format().equals(format) || probe.address() != segment.start()) {
                fault("damage", segment, WRONG_HEADER);
            }
        } else if (probe.address() < segment.start()) {
            unwritten++;
        } else {
            fault(
                    "skipped",
                    segment,
                    "its name does not fit its content, which starts at " + WalFormat.lsn(probe.address()));
        }
    }

    private static void describe(StringJoiner parts, int count, String noun) {
        if (count > 0) {
            parts.add(NumberText.count(count, noun));
        }
    }

    private void fault(String kind, Segment segment, String reason) {
        faults.add(new WalProblem(kind, segment.file().name(), WalFormat.lsn(segment.start()), null, reason));
    }

    /** Of two copies one may be older, cut or damaged. */
    private static Segment fullest(List<Segment> copies) {
        Map<Segment, Long> sound = new HashMap<>();
        return Collections.max(
                copies,
                Comparator.<Segment>comparingLong(copy -> sound.computeIfAbsent(copy, WalArchive::soundBytes))
                        .thenComparing(copy -> !copy.isPartial())
                        .thenComparing(copy -> !copy.file().isCompressed()));
    }

    private static long soundBytes(Segment segment) {
        long[] bytes = {0};
        return segment.scan(record -> bytes[0] += record.length()) + bytes[0];
    }

    /** The file that holds a position. */
    public String fileAt(long lsn) {
        int found = Collections.binarySearch(
                segments, segments.getFirst().startingAt(lsn), Comparator.comparingLong(Segment::start));
        return segments.get(found >= 0 ? found : Math.max(0, -found - 2)).file().toString();
    }

    public WalFormat format() {
        return format;
    }

    /** Of its segments, unpacked. */
    public long bytes() {
        return (long) segments.size() * format.segmentSize();
    }

    public long fileBytes() {
        return segments.stream()
                .mapToLong(segment -> segment.file().fileBytes())
                .sum();
    }

    public List<String> notes() {
        return notes;
    }

    /** Returns the position just past the last commit before a time, in microseconds since 2000; or 0. It reads few segments. */
    public long lsnAt(long micros) {
        long[] lsn = {0};
        for (int low = 0, high = segments.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            int dated = middle - 1;
            boolean[] sides = new boolean[2];
            while (!sides[0] && !sides[1] && ++dated < high) {
                var _ = segments.get(dated).scan(record -> {
                    if (record.commitMicros() > 0) {
                        sides[record.commitMicros() < micros ? 0 : 1] = true;
                        lsn[0] = record.commitMicros() < micros ? Math.max(lsn[0], record.lsn() + 1) : lsn[0];
                    }
                });
            }
            low = sides[0] ? dated + 1 : low;
            high = sides[0] && !sides[1] ? high : middle;
        }
        return lsn[0];
    }

    public String read(Consumer<WalRecord> records, Consumer<WalProblem> problems, LongConsumer progress) {
        return read(0, Long.MAX_VALUE, records, problems, progress);
    }

    /**
     * Hands over every sound record that starts at {@code from} or later, and before {@code to}. Progress is told of the
     * file bytes that are done.
     *
     * @return a sentence on where and why the WAL ends
     */
    public String read(
            long from, long to, Consumer<WalRecord> records, Consumer<WalProblem> problems, LongConsumer progress) {
        int first = (int) Math.max(
                0, segments.stream().filter(segment -> segment.start() <= from).count() - 1);
        long firstStart = from == 0 ? 0 : segments.get(first).start();
        Consumer<WalProblem> inWindow = problem -> WalFormat.parseLsn(problem.lsn()).stream()
                .filter(lsn -> lsn >= firstStart && lsn < to)
                .forEach(_ -> problems.accept(problem));
        faults.forEach(inWindow);
        boolean[] passed = {false};
        RecordScanner scanner = new RecordScanner(
                format,
                record -> {
                    passed[0] |= record.lsn() >= to;
                    if (record.lsn() >= from && !passed[0]) {
                        records.accept(record);
                    }
                },
                inWindow);
        ReadAhead.read(segments.subList(first, segments.size()), scanner, inWindow, progress, () -> passed[0]);
        return passed[0]
                ? "The window ends before " + WalFormat.lsn(to) + "."
                : scanner.finish(segments.get(first).file().name());
    }
}
