package pagedyno.input.files;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.SnappyFramedInputStream;
import pagedyno.harness.result.Failure;
import pagedyno.kernel.page.Pages;

/** Goes once through a file, and the archives and compressions within it, from one plain stream to the next. */
final class Unpacker implements Closeable {
    /** A zip of a compressed tar of compressed files has four. */
    static final int MOST_LAYERS = 6;

    /** 256 MB, as {@code zstd --long=28} needs. */
    private static final int ZSTD_WINDOW_LOG = 28;

    /** Enough for {@code xz -9}. Without "true" the library would stop silently after the first frame. */
    private static final CompressorStreamFactory COMPRESSORS = new CompressorStreamFactory(true, 80 << 10);

    /** The library knows others too, by signatures so short that many a file would match. */
    private static final Set<String> METHODS = Set.of(
            CompressorStreamFactory.GZIP,
            CompressorStreamFactory.ZSTANDARD,
            CompressorStreamFactory.LZ4_FRAMED,
            CompressorStreamFactory.BZIP2,
            CompressorStreamFactory.XZ,
            CompressorStreamFactory.LZMA,
            CompressorStreamFactory.SNAPPY_FRAMED);

    private static final int TAR_HEADER = 512;

    private static final Pattern TABLESPACE = Pattern.compile("(.*/)?pg_tblspc/\\d+/?");

    /** A sentence for each tablespace that was passed over so far. */
    final List<String> links = new ArrayList<>();

    private final Deque<Layer> archives = new ArrayDeque<>();
    private final List<Closeable> decoders = new ArrayList<>();
    private final InputStream file;
    private final boolean unpacks;
    private @Nullable String rootName;

    /** A stream that holds no further one. Closing it closes nothing. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Leaf(
            String name,
            byte[] head,
            InputStream bytes,
            boolean compressed,
            boolean archived,
            @Nullable IOException problem) {}

    private record Layer(
            String name,
            ArchiveInputStream<?> entries,
            BufferedInputStream bytes,
            int depth,
            boolean compressed,
            int decoders) {}

    /** Unless it {@code unpacks}, the file itself is the one leaf. */
    Unpacker(Path path, boolean unpacks) throws IOException {
        this.unpacks = unpacks;
        file = Files.newInputStream(path);
        rootName = path.toString();
    }

    /** Returns null after the last. Damage to an archive ends it with a leaf that names the problem. */
    @Nullable
    Leaf next() {
        Leaf leaf = null;
        if (rootName != null) {
            leaf = enter(rootName, file, 0, false);
            rootName = null;
        }
        while (leaf == null && !archives.isEmpty()) {
            Layer archive = archives.getFirst();
            try {
                closeDecoders(archive.decoders);
                ArchiveEntry entry = archive.entries.getNextEntry();
                if (entry == null) {
                    leaf = afterTheEndOf(archive);
                } else if (entry instanceof TarArchiveEntry link
                        && link.isSymbolicLink()
                        && TABLESPACE.matcher(link.getName()).matches()) {
                    links.add(archive.name + "/" + link.getName()
                            + ": the archive holds only the link to this tablespace");
                } else if (!entry.isDirectory()
                        && !(entry instanceof TarArchiveEntry tar && (tar.isSymbolicLink() || tar.isLink()))) {
                    leaf = enter(
                            archive.name + "/" + entry.getName(), archive.entries, archive.depth, archive.compressed);
                }
            } catch (IOException | IllegalArgumentException e) {
                leaf = unreadable(archives.pop().name, e);
            }
        }
        return leaf;
    }

    /** Archives may have been joined with {@code cat}. Whatever else follows is a member of its own. */
    private @Nullable Leaf afterTheEndOf(Layer archive) throws IOException {
        byte[] head = afterZeros(archive.bytes);
        archives.pop();
        if (TarArchiveInputStream.matches(head, head.length)) {
            archives.push(new Layer(
                    archive.name,
                    new TarArchiveInputStream(archive.bytes),
                    archive.bytes,
                    archive.depth,
                    archive.compressed,
                    archive.decoders));
            return null;
        }
        return head.length == 0
                ? null
                : enter(archive.name + "/(after its end)", archive.bytes, archive.depth, archive.compressed);
    }

    /** Skips zeros, and returns the first bytes that follow, which stay unread. */
    static byte[] afterZeros(BufferedInputStream in) throws IOException {
        do {
            in.mark(TAR_HEADER);
        } while (in.read() == 0);
        in.reset();
        byte[] head = in.readNBytes(TAR_HEADER);
        in.reset();
        return head;
    }

    /** Returns null where the stream is an archive, whose entries then come next. */
    private @Nullable Leaf enter(String name, InputStream stream, int depth, boolean compressed) {
        if (depth > MOST_LAYERS) {
            throw new Failure(name + ": archives and compressions are nested more than " + MOST_LAYERS + " deep");
        }
        try {
            // No buffer lies above a decoder, since what it held would be lost where the stream is cut.
            PushbackInputStream in = new PushbackInputStream(CloseShieldInputStream.wrap(stream), TAR_HEADER);
            byte[] head = in.readNBytes(TAR_HEADER);
            in.unread(head);
            // A page starts with its LSN, which may look like any signature.
            boolean mayBePacked = unpacks && !(head.length >= Member.HEAD_BYTES && Pages.isSane(head));
            Optional<String> method = mayBePacked ? compression(head) : Optional.empty();
            if (method.isPresent()) {
                decoders.add(decoder(method.orElseThrow(), new BufferedInputStream(in, 1 << 16)));
                return enter(name, (InputStream) decoders.getLast(), depth + 1, true);
            }
            boolean isZip = ZipArchiveInputStream.matches(head, head.length);
            if (mayBePacked && (isZip || TarArchiveInputStream.matches(head, head.length))) {
                BufferedInputStream buffered = new BufferedInputStream(in, 1 << 16);
                archives.push(new Layer(
                        name,
                        isZip
                                ? new ZipArchiveInputStream(buffered, "UTF-8", true, true)
                                : new TarArchiveInputStream(buffered),
                        buffered,
                        depth + 1,
                        compressed || isZip,
                        decoders.size()));
                return null;
            }
            byte[] start = Arrays.copyOf(head, Math.min(head.length, Member.HEAD_BYTES));
            return new Leaf(name, start, CloseShieldInputStream.wrap(in), compressed, !archives.isEmpty(), null);
        } catch (IOException | IllegalArgumentException | IllegalStateException e) {
            return unreadable(name, e);
        }
    }

    private Leaf unreadable(String name, Exception problem) {
        String cause = problem instanceof IOException io ? Failure.reason(io) : Failure.rootCause(problem);
        if (problem instanceof org.tukaani.xz.MemoryLimitException
                || problem instanceof org.apache.commons.compress.MemoryLimitException
                || cause.contains("too much memory")) {
            throw new Failure(
                    name
                            + ": its compression needs more memory than the limit, a window of 256 MB for zstd and of 64 MB for xz and lzma");
        }
        IOException why = problem instanceof TrailingBytes trailer
                ? trailer
                : new IOException("it is cut short or damaged: " + cause);
        return new Leaf(name, new byte[0], InputStream.nullInputStream(), true, !archives.isEmpty(), why);
    }

    private static Optional<String> compression(byte[] head) {
        try {
            return Optional.of(CompressorStreamFactory.detect(new ByteArrayInputStream(head)))
                    .filter(METHODS::contains);
        } catch (CompressorException none) {
            return Optional.empty();
        }
    }

    /** The library's own zstd has no way to widen the window, and its Snappy refuses distances beyond 32 KB. */
    private static InputStream decoder(String method, BufferedInputStream in) throws IOException {
        return switch (method) {
            case CompressorStreamFactory.GZIP -> new GzipMembers(in);
            case CompressorStreamFactory.SNAPPY_FRAMED -> new SnappyFramedInputStream(in);
            case CompressorStreamFactory.ZSTANDARD ->
                new ProxyInputStream(new ZstdInputStreamNoFinalizer(in).setLongMax(ZSTD_WINDOW_LOG)) {
                    @Override
                    protected void handleIOException(IOException problem) throws IOException {
                        // The first frame is known to be one, so this is about a later one.
                        throw Failure.reason(problem).contains("Unknown frame") ? new TrailingBytes() : problem;
                    }
                };
            default -> COMPRESSORS.createCompressorInputStream(method, in);
        };
    }

    /** They hold native memory. */
    private void closeDecoders(int kept) throws IOException {
        while (decoders.size() > kept) {
            decoders.removeLast().close();
        }
    }

    @Override
    public void close() throws IOException {
        try (file) {
            closeDecoders(0);
        }
    }
}
