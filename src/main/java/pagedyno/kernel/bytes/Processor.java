package pagedyno.kernel.bytes;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses once, for all loops, which instructions they use. Every path gives the same bytes. */
public final class Processor {
    private static final boolean IS_X86 = System.getProperty("os.arch").matches("amd64|x86_64");
    private static final String DESCRIPTION = IS_X86 ? describe() : "";

    /** AMD's families up to 24, which end with Zen 2, run {@code pext} and {@code pdep} in microcode. */
    private static final Pattern SLOW_BIT_MOVES =
            Pattern.compile("(?is)(?=.*(AuthenticAMD|HygonGenuine)).*family\\s*:? (1?\\d|2[0-4])\\b");

    /** The widest vector, in bytes; 0 without the module, or under {@code -Dpagedyno.vectors=false}. */
    static final int VECTOR_BYTES = Kernels.hasVectors() && isAllowed("vectors") ? VectorSpans.widestBytes() : 0;

    /**
     * Whether {@link Long#compress} and {@link Long#expand} are one quick instruction each. They came with AVX2, so narrower
     * vectors mean that the JVM lacks them. {@code -Dpagedyno.bmi2=false} does without.
     */
    public static final boolean HAS_BMI2 =
            IS_X86 && isAllowed("bmi2") && (VECTOR_BYTES == 0 || VECTOR_BYTES >= 32) && hasFastBmi2(DESCRIPTION);

    public static final boolean HAS_VBMI2 = HAS_BMI2 && VECTOR_BYTES >= 64 && DESCRIPTION.contains(" avx512_vbmi2");

    /** Whether {@link BytePacker} beats {@link ByteMoves}. */
    public static final boolean PACKS = HAS_VBMI2 || (!HAS_BMI2 && VECTOR_BYTES >= 16);

    private Processor() {}

    private static boolean isAllowed(String feature) {
        return !"false".equals(System.getProperty("pagedyno." + feature));
    }

    /** Linux describes each core, and Windows names the vendor and the family. */
    private static String describe() {
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return lines.takeWhile(line -> !line.isEmpty()).collect(joining("\n"));
        } catch (IOException | UncheckedIOException notLinux) {
            return requireNonNullElse(System.getenv("PROCESSOR_IDENTIFIER"), "");
        }
    }

    static boolean hasFastBmi2(String description) {
        return (description.contains(" bmi2") || !description.contains("\nflags"))
                && !SLOW_BIT_MOVES.matcher(description).lookingAt();
    }

    /** Names the path of code that uses {@link Spans} and moves bytes, such as {@code avx2} or {@code scalar-no-bmi2}. */
    public static String path() {
        return HAS_VBMI2 ? "avx512-vbmi2" : spans() + (HAS_BMI2 ? "" : "-no-bmi2");
    }

    /** Names that of code which uses {@link Spans} alone. */
    public static String spans() {
        return VECTOR_BYTES < 16 ? "scalar" : nameOf(Math.min(32, VECTOR_BYTES));
    }

    /** Names that of code which only moves bits. */
    public static String bitMoves() {
        return HAS_BMI2 ? "bmi2" : "no-bmi2";
    }

    static String nameOf(int vectorBytes) {
        if (!IS_X86) {
            return "vector" + Byte.SIZE * vectorBytes;
        }
        return vectorBytes >= 64 ? "avx512" : vectorBytes >= 32 ? "avx2" : "sse";
    }
}
