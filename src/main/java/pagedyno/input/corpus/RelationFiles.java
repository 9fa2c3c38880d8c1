package pagedyno.input.corpus;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import pagedyno.harness.result.Failure;
import pagedyno.input.files.InputFiles;
import pagedyno.input.files.Member;
import pagedyno.input.files.TrailingBytes;
import pagedyno.kernel.page.PageKinds;
import pagedyno.kernel.page.Pages;

/** Streams the pages of users' relation files. A file is known by its content, since copies get any name. */
public final class RelationFiles {
    /** A backup may add a suffix for its compression. */
    private static final Pattern SIDE_FORK = Pattern.compile(".*_(fsm|vm|init)(\\.\\d+)?(\\.[a-z]\\w*)?");

    private static final Pattern RELATION_NAME = Pattern.compile("(t\\d+_)?[1-9]\\d*(\\.\\d+)?(\\.[a-z]\\w*)?");
    private static final Pattern BUNDLE = Pattern.compile(".*/bundle/\\d+(\\.\\w+)?");

    /** A file of {@code pg_basebackup --incremental}: this, a count, a length, that many block numbers, and padding to a page. */
    private static final int INCREMENTAL_MAGIC = 0xD3AE1F0D;

    /** A file is no relation once this many pages from its start are neither sane nor zero. */
    private static final int PATIENCE = 8;

    private final byte[] page = new byte[Pages.SIZE];
    private final PageSink sink;
    private final LongConsumer progress;
    private final LeftOut leftOut = new LeftOut();
    private long pages;

    /** Progress is told of the bytes on disk that are done. */
    public RelationFiles(PageSink sink, LongConsumer progress) {
        this.sink = sink;
        this.progress = progress;
    }

    /** Goes by the first bytes alone. */
    public static boolean anyIn(InputFiles input) {
        return input.members().stream()
                .anyMatch(member -> member.head().length == Member.HEAD_BYTES
                        && (Pages.isSane(member.head()) || isIncremental(member)));
    }

    private static boolean isIncremental(Member member) {
        return member.head().length >= 12 && intAt(member.head(), 0) == INCREMENTAL_MAGIC;
    }

    public void read(InputFiles input) {
        input.unreadable().forEach(cause -> leftOut.add(LeftOut.Cause.UNREADABLE, 1, 0, cause));
        for (Member member : input.members()) {
            try (InputStream in = new BufferedInputStream(member.open(), 8 * Pages.SIZE)) {
                if (SIDE_FORK.matcher(member.fileName()).matches()) {
                    leaveOutRest(LeftOut.Cause.SIDE_FORK, member, 0, in);
                } else if (BUNDLE.matcher(member.name()).matches()) {
                    leaveOutRest(LeftOut.Cause.WRAPPED, member, 0, in);
                } else {
                    stream(member, in);
                }
            } catch (IOException e) {
                boolean trails = e instanceof TrailingBytes;
                LeftOut.Cause cause = trails ? LeftOut.Cause.TRAILER : LeftOut.Cause.UNREADABLE;
                leftOut.add(cause, 1, 0, member + (trails ? "" : ": " + Failure.reason(e)));
            }
            sink.endOfRun();
            progress.accept(member.fileBytes());
        }
    }

    public long pages() {
        return pages;
    }

    public LeftOut leftOut() {
        return leftOut;
    }

    private void leaveOutRest(LeftOut.Cause cause, Member member, long done, InputStream in) throws IOException {
        boolean isPacked = member.isArchived() || member.isCompressed();
        long bytes = isPacked ? done + in.transferTo(OutputStream.nullOutputStream()) : member.fileBytes();
        leftOut.add(cause, 1, bytes, member.name());
    }

    private void stream(Member member, InputStream in) throws IOException {
        boolean known = isIncremental(member);
        if (known) {
            long header =
                    Math.ceilDiv(12 + 4 * Integer.toUnsignedLong(intAt(member.head(), 4)), Pages.SIZE) * Pages.SIZE;
            leftOut.add(LeftOut.Cause.INCREMENTAL_HEADER, 1, IOUtils.skip(in, header), member.name());
        }
        long number = 0;
        long zeros = 0;
        long strange = 0;
        boolean joined = false;
        int length = in.readNBytes(page, 0, Pages.SIZE);
        for (;
                length == Pages.SIZE && (known || strange < PATIENCE);
                number++, length = in.readNBytes(page, 0, Pages.SIZE)) {
            if (Pages.isSane(page)) {
                known = true;
                pages++;
                sink.nextIsFrom("page " + number + " of " + member, member.toString());
                sink.page(PageKinds.of(page), page, Pages.lower(page), Pages.holeLength(page));
            } else if (Pages.isZero(page)) {
                zeros++;
            } else {
                if (strange++ == 0 && !known) {
                    refuseOtherLayout(member);
                }
                joined = joined || (!WalInput.isWal(member) && holdsAPageAtAnOddOffset());
            }
        }
        if (!known && (strange > 0 || !RELATION_NAME.matcher(member.fileName()).matches())) {
            LeftOut.Cause whole =
                    member.unreadForm().isPresent() ? LeftOut.Cause.UNREAD_FORMAT : LeftOut.Cause.NO_PAGES;
            leaveOutRest(joined ? LeftOut.Cause.WRAPPED : whole, member, number * Pages.SIZE + length, in);
            member.unreadForm().ifPresent(cause -> leftOut.explain(LeftOut.Cause.UNREAD_FORMAT, member + ": " + cause));
            return;
        }
        leftOut.add(LeftOut.Cause.ZERO_PAGE, zeros, zeros * Pages.SIZE, member.name());
        leftOut.add(
                joined ? LeftOut.Cause.WRAPPED : LeftOut.Cause.DAMAGED_PAGE,
                joined ? 1 : strange,
                strange * Pages.SIZE,
                member.name());
        leftOut.add(LeftOut.Cause.PARTIAL_PAGE, length > 0 ? 1 : 0, length, member.name());
    }

    /** Looks for a sane header whose first line pointer lies where the header says that items do. */
    private boolean holdsAPageAtAnOddOffset() {
        for (int at = 1; at + Member.HEAD_BYTES <= Pages.SIZE; at++) {
            if (u16At(page, at + Pages.VERSION_AT) == Pages.SIZE_AND_VERSION) {
                byte[] head = Arrays.copyOfRange(page, at, at + Member.HEAD_BYTES);
                int offset = Pages.offset(Pages.pointer(head, 1));
                if (Pages.isSane(head)
                        && Pages.special(head) >= Pages.SIZE - 64
                        && offset >= Pages.upper(head)
                        && offset < Pages.special(head)) {
                    return true;
                }
            }
        }
        return false;
    }

    private void refuseOtherLayout(Member file) {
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
}
