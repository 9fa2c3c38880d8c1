package pagedyno.input.wal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.NumberText;
import pagedyno.input.files.Member;

/** Picks the segments that lead to one timeline. */
final class Timelines {
    private static final int MAX_HISTORY_BYTES = 1 << 20;

    /** A timeline's last segments may hold no commit. */
    private static final int SEGMENTS_TO_DATE = 4;

    /** A line of a history file: a parent, and where it was left. */
    private static final Pattern SWITCH = Pattern.compile("(?m)^\\s*(\\d{1,9})\\s+(\\p{XDigit}+/\\p{XDigit}+)");

    private Timelines() {}

    /** With {@code wanted} at 0 it takes the live one: that with the latest commit, since a trial restore leaves a higher number behind. */
    static List<Segment> follow(List<Segment> segments, List<Member> files, int wanted, Consumer<String> notes) {
        NavigableMap<Integer, List<Segment>> timelines = segments.stream()
                .sorted(Comparator.comparingLong(Segment::start))
                .collect(groupingBy(Segment::timeline, TreeMap::new, Collectors.toList()));
        if (wanted != 0 && !timelines.containsKey(wanted)) {
            throw new Failure(segments.getFirst().file() + ": this WAL has no timeline " + wanted + ", only "
                    + timelines.keySet());
        }
        int chosen = wanted != 0 ? wanted : live(timelines);
        if (timelines.size() > 1) {
            notes.accept("Of the timelines " + timelines.keySet() + ", " + chosen + " was followed"
                    + (wanted != 0 ? "." : ", which has the latest commit. --timeline picks another."));
        }
        Map<Integer, Long> switches = switches(chosen, files);
        List<Segment> path = new ArrayList<>();
        // A timeline's first segment repeats its parent's WAL up to the switch, so it takes that segment's place.
        long taken = Long.MAX_VALUE;
        for (int timeline : timelines.descendingKeySet()) {
            long end = timeline == chosen || (timeline < chosen && switches.isEmpty())
                    ? Long.MAX_VALUE
                    : switches.getOrDefault(timeline, 0L);
            long replaced = taken;
            List<Segment> aside = new ArrayList<>();
            for (Segment segment : requireNonNull(timelines.get(timeline))) {
                if (segment.start() < Math.min(end, replaced)) {
                    path.add(segment.endingAt(Math.min(end, replaced)));
                    taken = Math.min(taken, segment.start());
                } else if (segment.start() >= end || segment.start() > replaced) {
                    aside.add(segment);
                }
            }
            if (!aside.isEmpty()) {
                notes.accept(aside.getFirst().file() + ": " + NumberText.count(aside.size(), "segment")
                        + " of timeline " + timeline + " from "
                        + WalFormat.lsn(aside.getFirst().start()) + " on do not lead to timeline " + chosen
                        + ", and were skipped.");
            }
        }
        return path;
    }

    /** Of equals, the highest. */
    private static int live(NavigableMap<Integer, List<Segment>> timelines) {
        Map<Integer, Long> latest = new HashMap<>();
        return Collections.max(
                timelines.descendingKeySet(),
                Comparator.comparingLong(timeline -> latest.computeIfAbsent(
                        timeline,
                        _ -> requireNonNull(timelines.get(timeline)).reversed().stream()
                                .limit(SEGMENTS_TO_DATE)
                                .mapToLong(segment -> segment.commitTimes().getMax())
                                .filter(micros -> micros > 0)
                                .findFirst()
                                .orElse(0))));
    }

    /** By parent. Without a history file it is empty, and every older timeline counts as a parent. */
    private static Map<Integer, Long> switches(int timeline, List<Member> files) {
        String name = String.format(Locale.ROOT, "%08X.history", timeline);
        Map<Integer, Long> switches = new HashMap<>();
        for (Member file : files) {
            if (file.fileName().startsWith(name)) {
                try (InputStream in = file.open()) {
                    SWITCH.matcher(new String(in.readNBytes(MAX_HISTORY_BYTES), ISO_8859_1))
                            .results()
                            .forEach(line -> WalFormat.parseLsn(line.group(2))
                                    .ifPresent(lsn -> switches.put(Integer.valueOf(line.group(1)), lsn)));
                } catch (IOException e) {
                    throw new Failure(file + ": " + Failure.reason(e));
                }
            }
        }
        return switches;
    }
}
