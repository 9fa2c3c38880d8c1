package pagedyno.input.corpus;

import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;

/** Seeded blocks that are unlike a table, on which a codec that was tuned on tables may fall off a cliff. Each shape is a kind. */
public final class Shapes {
    public static final String WORKLOAD = "shapes";

    private static final int MOST_BYTES = 32 << 20;
    private static final int MOST_OF_A_SHAPE = 26;
    private static final Map<String, BiConsumer<byte[], Random>> SHAPES = new LinkedHashMap<>();

    static {
        for (int period : new int[] {1, 3, 8, 13, 24, 31, 60, 200}) {
            SHAPES.put("period-" + period, (block, _) -> repeat(block, period, block.length, 0));
        }
        SHAPES.put("padding", (block, _) -> repeat(block, 1, 80, 20));
        SHAPES.put("short-runs", (block, _) -> repeat(block, 12, 120, 8));
        SHAPES.put("byte-runs", (block, _) -> repeat(block, 1, 11, 0));
        SHAPES.put("half-random", (block, _) -> repeat(block, 1, 2000, 2000));
        SHAPES.put("rows-100", (block, random) -> rows(block, 100, 1, random));
        SHAPES.put("rows-500", (block, random) -> rows(block, 500, 2, random));
        SHAPES.put("sparse", (block, random) -> draw(block, _ -> random.nextInt(64) == 0 ? random.nextInt() : 0));
        SHAPES.put("counters", (block, random) -> {
            int first = random.nextInt(1 << 20);
            draw(block, at -> (first + at / Long.BYTES) >>> Math.min(31, Byte.SIZE * (at % Long.BYTES)));
        });
        SHAPES.put("two-letters", (block, random) -> draw(block, _ -> 'a' + random.nextInt(2)));
        SHAPES.put("hex", (block, random) -> draw(block, _ -> Character.forDigit(random.nextInt(16), 16)));
        SHAPES.put(
                "base64", (block, _) -> System.arraycopy(Base64.getEncoder().encode(block), 0, block, 0, block.length));
        SHAPES.put("random", (_, _) -> {});
    }

    private Shapes() {}

    /** Each shape starts as random bytes. */
    public static List<Block> blocks(int length) {
        Random random = new Random(1);
        List<Block> blocks = new ArrayList<>();
        SHAPES.forEach((name, shape) -> {
            for (int number = 0;
                    number < Math.clamp(MOST_BYTES / length / SHAPES.size(), 1, MOST_OF_A_SHAPE);
                    number++) {
                byte[] bytes = new byte[length];
                random.nextBytes(bytes);
                shape.accept(bytes, random);
                blocks.add(new Block(name, bytes, 1, 0, "block " + number + " of the shape " + name, ""));
            }
        });
        return blocks;
    }

    /** Runs of a pattern, each of that length, with so many random bytes between them. */
    private static void repeat(byte[] block, int period, int length, int gap) {
        for (int at = 0; at < block.length; at++) {
            int within = at % (length + gap);
            if (within >= period && within < length) {
                block[at] = block[at - period];
            }
        }
    }

    /** Each row differs in a few bytes from the one before. */
    private static void rows(byte[] block, int length, int changes, Random random) {
        for (int start = length; start < block.length; start += length) {
            int row = Math.min(length, block.length - start);
            System.arraycopy(block, start - length, block, start, row);
            for (int change = 0; change < changes; change++) {
                block[start + random.nextInt(row)] = (byte) random.nextInt();
            }
        }
    }

    private static void draw(byte[] block, IntUnaryOperator byteAt) {
        for (int at = 0; at < block.length; at++) {
            block[at] = (byte) byteAt.applyAsInt(at);
        }
    }
}
