package pagedyno.wal;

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
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import pagedyno.page.Pages;
import pagedyno.result.Failure;
import pagedyno.result.WalProblem;

/** Reads and unpacks the next few files on threads of their own, and feeds their pages to a scanner in order. */
final class ReadAhead {
    /** Bounded, since an xz stream can need 65 MB. */
    static final int FILES_AT_ONCE = Math.min(4, Runtime.getRuntime().availableProcessors());

    private static final int CHUNK = 32 * Pages.SIZE;

    /** A whole 16 MB segment can be unpacked ahead; plain files stay within the CPU's cache. */
    private static final int PACKED_CHUNKS_AHEAD = 65;

    private static final int PLAIN_CHUNKS_AHEAD = 8;

    private final Queue<byte[]> spare = new ConcurrentLinkedQueue<>();

    /** A file's last chunk is shorter than the others, and says why where that was no clean end. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Chunk(byte[] bytes, int length, @Nullable String problem) {}

    private ReadAhead() {}

    static void read(
            List<Segment> segments, RecordScanner scanner, Consumer<WalProblem> problems, LongConsumer progress) {
        ReadAhead reader = new ReadAhead();
        ExecutorService threads = Executors.newFixedThreadPool(
                FILES_AT_ONCE, Thread.ofPlatform().daemon().factory());
        try {
            Deque<BlockingQueue<Chunk>> started = new ArrayDeque<>();
            for (int next = 0, done = 0; done < segments.size(); done++) {
                while (next < segments.size() && started.size() < FILES_AT_ONCE) {
                    Segment segment = segments.get(next++);
                    BlockingQueue<Chunk> chunks =
                            new ArrayBlockingQueue<>(segment.compressed() ? PACKED_CHUNKS_AHEAD : PLAIN_CHUNKS_AHEAD);
                    started.add(chunks);
                    var _ = threads.submit(() -> reader.load(segment, chunks));
                }
                reader.scan(segments.get(done), started.remove(), scanner, problems);
                progress.accept(segments.get(done).fileBytes());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("interrupted");
        } finally {
            threads.shutdownNow();
        }
    }

    private int load(Segment segment, BlockingQueue<Chunk> chunks) throws InterruptedException {
        byte[] bytes = buffer();
        int length = 0;
        String problem = null;
        int left = segment.format().segmentSize();
        try (InputStream in = Segment.open(segment.file(), segment.compressed())) {
            // Not readNBytes, which would lose what it had read before a cut.
            for (int count; left > 0 && (count = in.read(bytes, length, CHUNK - length)) >= 0; left -= count) {
                length += count;
                if (length == CHUNK) {
                    chunks.put(new Chunk(bytes, length, null));
                    length = 0;
                    bytes = buffer();
                }
            }
            if (left > 0 && !segment.isPartial()) {
                problem = "the file is shorter than a segment";
            } else if (left == 0 && !segment.compressed() && in.read() >= 0) {
                problem = "the file is longer than a segment, and the rest was not read";
            }
        } catch (EOFException e) {
            problem = "the compressed file is cut short";
        } catch (IOException e) {
            problem = (segment.compressed() ? "the compressed file is cut short or damaged: " : "") + Failure.reason(e);
        } catch (RuntimeException | Error e) {
            // Whatever a decompressor throws, the scanner must not wait for ever.
            problem = Failure.rootCause(e);
        }
        chunks.put(new Chunk(bytes, length, problem));
        return left;
    }

    private byte[] buffer() {
        return Objects.requireNonNullElseGet(spare.poll(), () -> new byte[CHUNK]);
    }

    private void scan(
            Segment segment, BlockingQueue<Chunk> chunks, RecordScanner scanner, Consumer<WalProblem> problems)
            throws InterruptedException {
        long address = segment.start();
        Chunk chunk;
        do {
            chunk = chunks.take();
            Arrays.fill(chunk.bytes, chunk.length, (chunk.length + Pages.SIZE - 1) & -Pages.SIZE, (byte) 0);
            for (int at = 0; at < chunk.length; at += Pages.SIZE) {
                scanner.page(segment.file(), address + at, chunk.bytes, at);
            }
            address += chunk.length;
            spare.add(chunk.bytes);
        } while (chunk.length == CHUNK);
        if (chunk.problem != null) {
            problems.accept(
                    new WalProblem("cut", segment.file().toString(), WalFormat.lsn(address), null, chunk.problem));
        }
    }
}
