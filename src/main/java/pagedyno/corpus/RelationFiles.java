package pagedyno.corpus;

import static pagedyno.bytes.LittleEndian.u16At;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import pagedyno.page.PageKinds;
import pagedyno.page.Pages;
import pagedyno.result.Failure;
import pagedyno.result.NumberText;

/** Streams the pages of users' relation files. A file is known by its content, since copies get any name. */
public final class RelationFiles {
    private static final Pattern SIDE_FORK = Pattern.compile(".*_(fsm|vm|init)(\\.\\d+)?");
    private static final Pattern RELATION_NAME = Pattern.compile("(t\\d+_)?[1-9]\\d*(\\.\\d+)?");

    /** A file is no relation once this many pages in a row from its start are neither sane nor zero. */
    private static final int PATIENCE = 8;

    private final byte[] page = new byte[Pages.SIZE];
    private final PageSink sink;
    private final LongConsumer progress;
    private final List<String> unreadable = new ArrayList<>();
    private final List<Path> cut = new ArrayList<>();
    private long pages;
    private long zeroPages;
    private long damagedPages;
    private long forkFiles;
    private long otherFiles;

    /** Progress is told of each stretch of bytes that is done. */
    public RelationFiles(PageSink sink, LongConsumer progress) {
        this.sink = sink;
        this.progress = progress;
    }

    public static boolean anyIn(InputFiles input) {
        RelationFiles probe = new RelationFiles(new BlockJoiner(1, false, _ -> {}), _ -> {});
        for (Path file : input.files()) {
            try {
                if (probe.isRelation(file)) {
                    return true;
                }
            } catch (IOException reportedWhenRead) {
                // Another file may tell.
            }
        }
        return false;
    }

    public void read(InputFiles input) {
        unreadable.addAll(input.unreadable());
        for (Path file : input.files()) {
            try {
                if (SIDE_FORK.matcher(name(file)).matches()) {
                    forkFiles++;
                    progress.accept(Files.size(file));
                } else if (isRelation(file)) {
                    stream(file);
                } else {
                    otherFiles++;
                    progress.accept(Files.size(file));
                }
            } catch (IOException e) {
                unreadable.add(file + ": " + Failure.reason(e));
            }
            sink.endOfRun();
        }
    }

    public long pages() {
        return pages;
    }

    public Map<InputMetric, Number> leftOutCounts() {
        return new EnumMap<>(Map.of(
                InputMetric.ZERO_PAGES,
                zeroPages,
                InputMetric.DAMAGED_PAGES,
                damagedPages,
                InputMetric.FORK_FILES,
                forkFiles,
                InputMetric.OTHER_FILES,
                otherFiles,
                InputMetric.UNREADABLE_FILES,
                unreadable.size()));
    }

    /** Says in one line what was left out, or nothing. */
    public Optional<String> leftOut() {
        StringJoiner parts = new StringJoiner("; ");
        describe(parts, zeroPages, "all-zero page", "");
        describe(parts, damagedPages, "torn or damaged page", "");
        describe(parts, forkFiles, "file", " of the fsm, vm or init fork");
        describe(parts, otherFiles, "file", " without relation pages");
        if (!cut.isEmpty()) {
            describe(
                    parts,
                    cut.size(),
                    "partial page",
                    " where a length is no multiple of 8192 (" + cut.getFirst() + ")");
        }
        if (!unreadable.isEmpty()) {
            describe(parts, unreadable.size(), "vanished or unreadable path", " (" + unreadable.getFirst() + ")");
        }
        return parts.length() == 0 ? Optional.empty() : Optional.of("left out " + parts);
    }

    private static void describe(StringJoiner parts, long count, String noun, String rest) {
        if (count > 0) {
            parts.add(NumberText.count(count, noun) + rest);
        }
    }

    private boolean isRelation(Path file) throws IOException {
        int strange = 0;
        try (InputStream in = Files.newInputStream(file)) {
            while (strange < PATIENCE && in.readNBytes(page, 0, Pages.SIZE) == Pages.SIZE) {
                if (Pages.isSane(page)) {
                    return true;
                }
                if (!Pages.isZero(page) && strange++ == 0) {
                    refuseOtherLayout(file);
                }
            }
        }
        return strange == 0 && RELATION_NAME.matcher(name(file)).matches();
    }

    private void refuseOtherLayout(Path file) {
        int word = u16At(page, Pages.VERSION_AT);
        int size = word & 0xFF00;
        if (Integer.bitCount(size) == 1 && Pages.hasLayout(page, size) && size - Pages.special(page) <= 64) {
            throw new Failure(file
                    + (size == Pages.SIZE
                            ? ": page layout version " + (word & 0xFF) + " is not read, only PostgreSQL's version 4"
                            : ": pages of " + size + " bytes (" + size / 1024
                                    + " KB) are not read, only those of 8192"));
        }
    }

    private void stream(Path file) throws IOException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file), 32 * Pages.SIZE)) {
            int length;
            for (long number = 0; (length = in.readNBytes(page, 0, Pages.SIZE)) == Pages.SIZE; number++) {
                if (Pages.isSane(page)) {
                    pages++;
                    sink.nextIsFrom("page " + number + " of " + file);
                    sink.page(PageKinds.of(page), page, Pages.lower(page), Pages.holeLength(page));
                } else if (Pages.isZero(page)) {
                    zeroPages++;
                } else {
                    damagedPages++;
                }
                progress.accept(Pages.SIZE);
            }
            if (length > 0) {
                cut.add(file);
            }
        }
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }
}
