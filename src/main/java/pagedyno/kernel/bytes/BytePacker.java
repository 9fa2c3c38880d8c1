package pagedyno.kernel.bytes;

import static pagedyno.kernel.bytes.LittleEndian.longAt;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Packs and spreads 64 bytes with one instruction, on processors with AVX-512's VBMI2. The JDK emulates it elsewhere, slowly. */
public final class BytePacker {
    private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_512;

    private static final Outlined PACK = new Outlined(MethodHandles.lookup(), "packLoop");
    private static final Outlined SPREAD = new Outlined(MethodHandles.lookup(), "spreadLoop");

    private BytePacker() {}

    /** Whether the processor has the instructions, and the JVM uses vectors that wide. Only Linux says. */
    static boolean isNative() {
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return ByteVector.SPECIES_PREFERRED.length() == BYTES.length()
                    && lines.filter(line -> line.startsWith("flags"))
                            .limit(1)
                            .anyMatch(line -> line.contains(" avx512_vbmi2"));
        } catch (IOException | UncheckedIOException notLinux) {
            return false;
        }
    }

    /** Appends the bytes that are not zero, of so many times 64. Returns where they end, and may write 64 more. */
    public static int pack(byte[] bytes, int from, int vectors, int to) {
        return PACK.run(bytes, from, 0, vectors, to);
    }

    static int packLoop(byte[] bytes, int from, int first, int vectors, int to) {
        int out = to;
        for (int i = first; i < vectors; i++) {
            ByteVector vector = ByteVector.fromArray(BYTES, bytes, from + 64 * i);
            VectorMask<Byte> kept = vector.compare(VectorOperators.NE, 0);
            vector.compress(kept).intoArray(bytes, out);
            out += kept.trueCount();
        }
        return out;
    }

    /** Undoes that, given a bit for each byte. Returns where the packed bytes end. */
    public static int spread(byte[] bytes, int from, int masks, int vectors, int to) {
        return SPREAD.run(bytes, from, masks, vectors, to);
    }

    static int spreadLoop(byte[] bytes, int from, int masks, int vectors, int to) {
        int in = from;
        for (int i = 0; i < vectors; i++) {
            long mask = longAt(bytes, masks + Long.BYTES * i);
            ByteVector.fromArray(BYTES, bytes, in)
                    .expand(VectorMask.fromLong(BYTES, mask))
                    .intoArray(bytes, to + 64 * i);
            in += Long.bitCount(mask);
        }
        return in;
    }
}
