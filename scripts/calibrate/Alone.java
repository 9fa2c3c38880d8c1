import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import pagedyno.chunk.Chunker;
import pagedyno.codec.BlockCodec;
import pagedyno.delta.DeltaCodec;
import pagedyno.delta.TupleBody;
import pagedyno.input.corpus.BlockJoiner;
import pagedyno.kernel.page.Pages;

/** See alone.sh. */
public final class Alone {
    private static final double MOST = 1.25;
    private static final int TURNS = 60;

    /** One copy of the class, with the nanoseconds that it has spent on encoding and on decoding. */
    private static final class Copy {
        final long[] nanos = new long[2];
        final byte[] packed = new byte[3 * Pages.SIZE];
        final byte[] restored = new byte[Pages.SIZE];
        final Consumer<byte[]> work;

        Copy(Class<?> type) throws ReflectiveOperationException {
            Object made = Chunker.class.isAssignableFrom(type)
                    ? type.getConstructor(int.class).newInstance(1024)
                    : type.getConstructor().newInstance();
            work = switch (made) {
                case BlockCodec codec -> page -> compress(codec, page);
                case DeltaCodec codec -> page -> encode(codec, page);
                case Chunker chunker -> page -> cut(chunker, page);
                default -> throw new IllegalArgumentException(type + " is no codec, delta encoder or chunker");
            };
        }

        void compress(BlockCodec codec, byte[] page) {
            long start = System.nanoTime();
            int length = codec.compress(page, 0, page.length, packed, 0);
            long middle = System.nanoTime();
            if (length > 0) {
                codec.decompress(packed, 0, length, restored, 0, page.length);
                nanos[1] += System.nanoTime() - middle;
            }
            nanos[0] += middle - start;
        }

        /** The last two stretches of 512 bytes stand for an old and a new row. */
        void encode(DeltaCodec codec, byte[] page) {
            int half = Math.min(512, page.length / 2);
            TupleBody old = new TupleBody(page, page.length - 2 * half, half, 0);
            long start = System.nanoTime();
            int length = codec.encode(old, new TupleBody(page, page.length - half, half, 0), packed, 0, half);
            long middle = System.nanoTime();
            if (length > 0) {
                codec.decode(old, packed, 0, length, new TupleBody(restored, 0, half, 0));
                nanos[1] += System.nanoTime() - middle;
            }
            nanos[0] += middle - start;
        }

        void cut(Chunker chunker, byte[] page) {
            long start = System.nanoTime();
            for (int at = 0; at < page.length; ) {
                at += chunker.cut(page, at, page.length - at);
            }
            nanos[0] += System.nanoTime() - start;
        }

        long[] pass(List<byte[]> pages) {
            Arrays.fill(nanos, 0);
            pages.forEach(work);
            return nanos.clone();
        }
    }

    private static Copy warmed(String name, List<byte[]> pages) throws ReflectiveOperationException {
        List<String> shared = Stream.of(BlockCodec.class, DeltaCodec.class, TupleBody.class, Chunker.class)
                .map(Class::getName)
                .toList();
        URL[] jar = {BlockCodec.class.getProtectionDomain().getCodeSource().getLocation()};
        ClassLoader own = new URLClassLoader(jar, Alone.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String type, boolean resolve) throws ClassNotFoundException {
                if (!type.startsWith("pagedyno.") || shared.contains(type)) {
                    return super.loadClass(type, resolve);
                }
                Class<?> loaded = findLoadedClass(type);
                return loaded != null ? loaded : findClass(type);
            }
        };
        Copy copy = new Copy(own.loadClass(name));
        var jit = ManagementFactory.getCompilationMXBean();
        for (long before = 0, calls = 0; calls < 40_000 || jit.getTotalCompilationTime() > before + 2; ) {
            before = jit.getTotalCompilationTime();
            for (long end = System.nanoTime() + 500_000_000; System.nanoTime() < end; calls += pages.size()) {
                copy.pass(pages);
            }
        }
        return copy;
    }

    private static List<byte[]> pages(Path file) throws java.io.IOException {
        List<byte[]> pages = new ArrayList<>();
        BlockJoiner cutter = new BlockJoiner(1, false, block -> pages.add(block.bytes()));
        byte[] all = Files.readAllBytes(file);
        for (int at = 0; at + Pages.SIZE <= all.length; at += Pages.SIZE) {
            byte[] page = Arrays.copyOfRange(all, at, at + Pages.SIZE);
            if (Pages.isSane(page)) {
                cutter.page("", page, Pages.lower(page), Pages.holeLength(page));
            }
        }
        if (pages.isEmpty()) {
            throw new IllegalArgumentException(file + " holds no PostgreSQL pages");
        }
        return pages;
    }

    public static void main(String[] arguments) throws Exception {
        List<Path> files = Arrays.stream(arguments).skip(1).map(Path::of).toList();
        List<byte[]> all = new ArrayList<>();
        for (Path file : files) {
            all.addAll(pages(file));
        }
        Collections.shuffle(all, new Random(1));
        Copy mixed = warmed(arguments[0], all);
        double widest = 1;
        for (Path file : files) {
            List<byte[]> pages = pages(file);
            Copy alone = warmed(arguments[0], pages);
            long[][][] turns = new long[TURNS][][];
            Arrays.setAll(turns, _ -> new long[][] {alone.pass(pages), mixed.pass(pages)});
            System.out.printf("%-20s", file.getFileName());
            for (int op : turns[0][0][1] > 0 ? List.of(0, 1) : List.of(0)) {
                double ratio = Arrays.stream(turns).mapToDouble(turn -> (double) turn[0][op] / turn[1][op]).sorted().toArray()[TURNS / 2];
                double micros = Arrays.stream(turns).mapToDouble(turn -> turn[0][op] / 1e3 / pages.size()).sorted().toArray()[TURNS / 2];
                System.out.printf("  %s %6.2f us, %.2f of mixed", op == 0 ? "encode" : "decode", micros, ratio);
                widest = Math.max(widest, Math.max(ratio, 1 / ratio));
            }
            System.out.println();
        }
        System.out.printf("widest ratio %.2f%n", widest);
        System.exit(widest <= MOST ? 0 : 1);
    }
}
