package pagedyno.wal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import pagedyno.result.Failure;
import pagedyno.result.NumberText;

/** Picks the segments that lead to the newest timeline. */
final class Timelines {
    private static final int MAX_HISTORY_BYTES = 1 << 20;

    private Timelines() {}

    /** A timeline's first segment repeats its parent's WAL up to the switch, so it takes that segment's place. */
    static List<Segment> follow(List<Segment> segments, List<Probe> files, Consumer<String> notes) {
        NavigableMap<Integer, List<Segment>> timelines =
                segments.stream().collect(groupingBy(Segment::timeline, TreeMap::new, Collectors.toList()));
        int newest = timelines.lastKey();
        Optional<Set<Integer>> ancestors = ancestors(newest, files);
        List<Segment> path = new ArrayList<>();
        long end = Long.MAX_VALUE;
        for (int timeline : timelines.descendingKeySet()) {
            boolean leadsThere = timeline == newest
                    || ancestors.map(known -> known.contains(timeline)).orElse(true);
            long switchSegment = end;
            List<Segment> aside = new ArrayList<>();
            for (Segment segment : requireNonNull(timelines.get(timeline))) {
                if (leadsThere && segment.start() < switchSegment) {
                    path.add(segment);
                    end = Math.min(end, segment.start());
                } else if (!leadsThere || segment.start() > switchSegment) {
                    aside.add(segment);
                }
            }
            if (!aside.isEmpty()) {
                Segment first = Collections.min(aside, Comparator.comparingLong(Segment::start));
                notes.accept(
                        first.file() + ": " + NumberText.count(aside.size(), "segment") + " of timeline " + timeline
                                + " from " + WalFormat.lsn(first.start()) + " on do not lead to timeline " + newest
                                + ", and were skipped.");
            }
        }
        return path;
    }

    /** Reads the history file, whose lines start with a parent's number. Without one, every older timeline is a parent. */
    private static Optional<Set<Integer>> ancestors(int timeline, List<Probe> files) {
        String name = String.format(Locale.ROOT, "%08X.history", timeline);
        for (Probe probe : files) {
            if (String.valueOf(probe.file().getFileName()).startsWith(name)) {
                try (InputStream in = Segment.open(probe.file(), probe.compressed())) {
                    Set<Integer> parents = Pattern.compile("(?m)^\\s*(\\d{1,9})\\s")
                            .matcher(new String(in.readNBytes(MAX_HISTORY_BYTES), ISO_8859_1))
                            .results()
                            .map(line -> Integer.valueOf(line.group(1)))
                            .collect(toSet());
                    if (!parents.isEmpty()) {
                        return Optional.of(parents);
                    }
                } catch (IOException e) {
                    throw Failure.of(probe.file(), e);
                }
            }
        }
        return Optional.empty();
    }
}
