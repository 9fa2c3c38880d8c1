package pagedyno.input.wal;

import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Failure;
import pagedyno.input.files.InputFiles;
import pagedyno.input.files.Member;
import pagedyno.input.files.TrailingBytes;
import pagedyno.kernel.page.Pages;

/** Reads and unpacks the next few files on threads of their own, and feeds their pages to a scanner in order. */
final class ReadAhead {
    private static final int CHUNK = 32 * Pages.SIZE;

    /** A whole 16 MB segment can be unpacked ahead; plain files stay within the CPU's cache. */
    private static final int PACKED_CHUNKS_AHEAD = 65;

    private static final int PLAIN_CHUNKS_AHEAD = 8;

    private final Queue<byte[]> spare = new ConcurrentLinkedQueue<>();

    /** Pages before this were fed already, from a file that joins several segments. */
    private long fedUntil;

    /** A file's last chunk is shorter than the others, and says why where that was no clean end. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Chunk(byte[] bytes, int length, @Nullable String problem, boolean hasTrailer) {}

    private ReadAhead() {}

    /** Stops early once {@code isDone} says so. */
    static void read(
            List<Segment> segments,
            RecordScanner scanner,
            Consumer<WalProblem> problems,
            LongConsumer progress,
            BooleanSupplier isDone) {
        ReadAhead reader = new ReadAhead();
        int atOnce = segments.stream().anyMatch(segment -> segment.file().isArchived()) ? 1 : InputFiles.FILES_AT_ONCE;
        Member.willOpen(segments.stream().map(Segment::file).toList());
        try (ExecutorService threads = Executors.newFixedThreadPool(
                atOnce, Thread.ofPlatform().daemon().factory())) {
            try {
                Deque<BlockingQueue<Chunk>> started = new ArrayDeque<>();
                for (int next = 0, done = 0; done < segments.size() && !isDone.getAsBoolean(); done++) {
                    while (next < segments.size() && started.size() < atOnce) {
                        Segment segment = segments.get(next++);
                        BlockingQueue<Chunk> chunks = new ArrayBlockingQueue<>(
                                segment.file().isCompressed() ? PACKED_CHUNKS_AHEAD : PLAIN_CHUNKS_AHEAD);
                        started.add(chunks);
                        var _ = threads.submit(() -> reader.load(segment, chunks));
                    }
                    reader.scan(segments.get(done), started.remove(), scanner, problems);
                    progress.accept(segments.get(done).file().fileBytes());
                }
            } finally {
                threads.shutdownNow();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("interrupted");
        }
    }

    /** Returns the bytes that it read. */
    private long load(Segment segment, BlockingQueue<Chunk> chunks) throws InterruptedException {
        byte[] bytes = buffer();
        int length = 0;
        long total = 0;
        String problem = null;
        boolean hasTrailer = false;
        // A decoder that meets a cut loses what it had for that call, and a file that is still being written is always
        // cut.
        int most = !segment.file().isCompressed() ? CHUNK : segment.isPartial() ? Long.BYTES : Pages.SIZE;
        try (InputStream in = segment.file().open()) {
            for (int count; (count = in.read(bytes, length, Math.min(most, CHUNK - length))) >= 0; total += count) {
                length += count;
                if (length == CHUNK) {
                    chunks.put(new Chunk(bytes, length, null, false));
                    length = 0;
                    bytes = buffer();
                }
            }
            problem = total < segment.format().segmentSize() ? "the file is shorter than a segment" : null;
        } catch (TrailingBytes e) {
            problem = e.getMessage();
            hasTrailer = true;
        } catch (EOFException e) {
            problem = "the compressed file is cut short";
        } catch (IOException e) {
            problem = (segment.file().isCompressed() ? "the compressed file is cut short or damaged: " : "")
                    + Failure.reason(e);
        } catch (RuntimeException | Error e) {
            // Whatever a decompressor throws, the scanner must not wait for ever.
            problem = Failure.rootCause(e);
        }
        chunks.put(new Chunk(bytes, length, segment.isPartial() ? null : problem, hasTrailer));
        return total;
    }

    private byte[] buffer() {
        return Objects.requireNonNullElseGet(spare.poll(), () -> new byte[CHUNK]);
    }

    private void scan(
            Segment segment, BlockingQueue<Chunk> chunks, RecordScanner scanner, Consumer<WalProblem> problems)
            throws InterruptedException {
        String name = segment.file().name();
        long address = segment.start();
        boolean belongs = true;
        Chunk chunk;
        do {
            chunk = chunks.take();
            if (address != segment.start() && address == segment.format().nextSegment(address) && chunk.length > 0) {
                // The file goes on after a segment. Its next header says where that part belongs.
                long next = longAt(chunk.bytes, WalFormat.ADDRESS_AT);
                belongs = chunk.length >= WalFormat.LONG_HEADER
                        && u16At(chunk.bytes, 0) == segment.format().magic()
                        && next >= fedUntil
                        && next == segment.format().nextSegment(next);
                if (!belongs && longAt(chunk.bytes, 0) != 0) {
                    String reason = "what follows a segment in this file is no later segment, and was not read";
                    problems.accept(new WalProblem("skipped", name, WalFormat.lsn(address), null, reason));
                }
                address = belongs ? next : address;
            }
            int length = belongs ? Math.clamp(segment.end() - address, 0, chunk.length) : 0;
            Arrays.fill(chunk.bytes, length, (length + Pages.SIZE - 1) & -Pages.SIZE, (byte) 0);
            for (int at = 0; at < length; at += Pages.SIZE) {
                if (address + at >= fedUntil) {
                    scanner.page(name, address + at, chunk.bytes, at);
                    fedUntil = address + at + Pages.SIZE;
                }
            }
            address += chunk.length;
            spare.add(chunk.bytes);
        } while (chunk.length == CHUNK);
        if (chunk.problem != null) {
            problems.accept(new WalProblem(
                    chunk.hasTrailer ? "skipped" : "cut", name, WalFormat.lsn(address), null, chunk.problem));
        }
    }
}
