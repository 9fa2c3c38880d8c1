package pagedyno.support;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import pagedyno.input.corpus.Block;
import pagedyno.input.corpus.BuiltinPages;

/** Seeded inputs that reach the corners of a codec. */
public final class Samples {
    public static final List<Block> PAGES = BuiltinPages.blocks(BuiltinPages.ALL);

    private Samples() {}

    /** A real page, a damaged or cut one, several in a row, or made-up runs and repeats. */
    public static byte[] block(Random random) {
        byte[] page = PAGES.get(random.nextInt(PAGES.size())).bytes();
        return switch (random.nextInt(10)) {
            case 0 -> page;
            case 1 -> damaged(page, page.length, random);
            case 2 -> damaged(page, 200, random);
            case 3 -> Arrays.copyOf(page, random.nextInt(8300));
            case 4 -> concat(page, block(random));
            case 5, 6 -> repeats(random.nextInt(80), random);
            case 7 -> repeats(random.nextInt(8) == 0 ? 60_000 + random.nextInt(90_000) : 8192, random);
            default -> repeats(random.nextInt(3000), random);
        };
    }

    public static byte[] repeats(int length, Random random) {
        byte[] bytes = new byte[length];
        int alphabet = 1 << random.nextInt(9);
        int longest = 2 << random.nextInt(10);
        for (int at = 0; at < length; ) {
            int distance =
                    at == 0 || random.nextBoolean() ? 0 : 1 + random.nextInt(Math.min(at, 1 << random.nextInt(18)));
            for (int end = Math.min(length, at + 1 + random.nextInt(longest)); at < end; at++) {
                bytes[at] = distance == 0 ? (byte) (random.nextInt(alphabet) * 37) : bytes[at - distance];
            }
        }
        return bytes;
    }

    /** Changes a few of the first bytes of a copy. */
    public static byte[] damaged(byte[] bytes, int within, Random random) {
        byte[] copy = bytes.clone();
        for (int left = 1 + random.nextInt(6); left > 0 && copy.length > 0; left--) {
            int at = random.nextInt(Math.min(within, copy.length));
            copy[at] = (byte)
                    (random.nextBoolean()
                            ? random.nextInt()
                            : random.nextBoolean() ? random.nextInt(2) - 1 : copy[at] ^ 1 << random.nextInt(8));
        }
        return copy;
    }

    public static byte[] concat(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }

    public static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }

    public static byte[] resource(String name) {
        try (InputStream in = Samples.class.getResourceAsStream("/" + name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
