package pagedyno.input.files;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A file on disk, with the members that it holds. An archive can be read only forwards, so it keeps its place between them. */
final class Source {
    /** For members that an archive holds before their turn. They are packed anew, to about a third. */
    private static final long EARLY_BYTES = 96 << 20;

    /** Shared by the files of one input. Only one of their archives is open at a time, since each holds a decoder's window. */
    static final class OpenArchive {
        private @Nullable Source source;

        /** Closes the archive that was open, to make room for this one. */
        synchronized void passTo(Source next) throws IOException {
            if (source != null) {
                source.close(source != next);
            }
            source = next;
        }
    }

    final List<String> links = new ArrayList<>();

    private final OpenArchive openArchive;

    private final Path file;
    private final boolean unpacks;
    private final long fileBytes;
    private final List<Member> members = new ArrayList<>();
    private boolean isArchive;

    /** By ordinal: the turn of each member that is still to be opened. */
    private final Map<Integer, Integer> turns = new HashMap<>();

    /** By turn. */
    private final NavigableMap<Integer, byte[]> early = new TreeMap<>();

    private @Nullable Unpacker cursor;
    private int nextOrdinal;

    /** Reads the first bytes of each member, and so all of an archive. The counter is told of each member of that. */
    Source(Path file, long fileBytes, boolean unpacks, OpenArchive openArchive, Runnable counter) {
        this.unpacks = unpacks;
        this.openArchive = openArchive;
        this.file = file;
        this.fileBytes = fileBytes;
        try (Unpacker unpacker = new Unpacker(file, unpacks)) {
            for (Unpacker.Leaf leaf = unpacker.next(); leaf != null; leaf = unpacker.next()) {
                isArchive |= leaf.archived();
                if (leaf.archived()) {
                    counter.run();
                }
                members.add(
                        new Member(leaf.name(), leaf.head(), leaf.compressed(), leaf.problem(), this, members.size()));
            }
            links.addAll(unpacker.links);
        } catch (IOException e) {
            members.add(new Member(file.toString(), new byte[0], false, e, this, members.size()));
        }
    }

    List<Member> members() {
        return members;
    }

    boolean isArchive() {
        return isArchive;
    }

    long bytesEach() {
        return fileBytes / members.size();
    }

    void willOpen(List<Member> order) {
        turns.clear();
        early.clear();
        order.forEach(member -> turns.put(member.ordinal, turns.size()));
    }

    InputStream open(Member member) throws IOException {
        if (isArchive) {
            return openInArchive(member.ordinal);
        }
        if (!member.isCompressed()) {
            return new AlignedInput(file);
        }
        Unpacker unpacker = new Unpacker(file, unpacks);
        return new FilterInputStream(next(unpacker)) {
            @Override
            public void close() throws IOException {
                unpacker.close();
            }
        };
    }

    private InputStream openInArchive(int ordinal) throws IOException {
        Integer turn = turns.remove(ordinal);
        byte[] packed = turn == null ? null : early.remove(turn);
        if (packed != null) {
            return new ZstdInputStreamNoFinalizer(new ByteArrayInputStream(packed));
        }
        if (cursor == null || ordinal < nextOrdinal) {
            openArchive.passTo(this);
            cursor = new Unpacker(file, unpacks);
            nextOrdinal = 0;
        }
        for (; nextOrdinal < ordinal; nextOrdinal++) {
            InputStream passed = next(requireNonNull(cursor));
            Integer later = turns.get(nextOrdinal);
            if (later != null && !early.containsKey(later)) {
                keepEarly(later, passed);
            }
        }
        nextOrdinal++;
        return next(requireNonNull(cursor));
    }

    private void close(boolean forgetsEarly) throws IOException {
        if (cursor != null) {
            cursor.close();
            cursor = null;
        }
        if (forgetsEarly) {
            early.clear();
        }
    }

    private InputStream next(Unpacker unpacker) throws IOException {
        Unpacker.Leaf leaf = unpacker.next();
        if (leaf == null) {
            throw new IOException("it changed while it was read");
        }
        return leaf.bytes();
    }

    /** Those whose turn comes last make room. */
    private void keepEarly(int turn, InputStream bytes) {
        if (earlyBytes() > EARLY_BYTES * 3 / 4 && turn > early.lastKey()) {
            return;
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStreamNoFinalizer(packed, 1)) {
            for (byte[] chunk = bytes.readNBytes(1 << 20); chunk.length > 0; chunk = bytes.readNBytes(1 << 20)) {
                out.write(chunk);
                if (packed.size() > EARLY_BYTES / 3) {
                    return;
                }
            }
        } catch (IOException shownInItsTurn) {
            return;
        }
        early.put(turn, packed.toByteArray());
        while (earlyBytes() > EARLY_BYTES) {
            early.pollLastEntry();
        }
    }

    private long earlyBytes() {
        return early.values().stream().mapToLong(packed -> packed.length).sum();
    }
}
