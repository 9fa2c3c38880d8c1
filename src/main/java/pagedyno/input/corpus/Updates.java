package pagedyno.input.corpus;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.kernel.page.TupleBuilder;

/** The built-in UPDATE workloads: seeded pairs of an old and a new heap tuple. */
public final class Updates {
    public static final List<String> OF_2013 = List.of(
            "ten-tiny-all", "hundred-tiny-first10", "hundred-tiny-all", "hundred-tiny-half", "hundred-tiny-nulled");

    public static final List<String> OTHERS = List.of(
            "two-short-unchanged",
            "two-short-one",
            "two-short-both",
            "short-long-unchanged",
            "nine-short-long",
            "ten-long-all",
            "ten-long-8bytes",
            "text-resized",
            "pgbench",
            "pgbench-wide");

    /** Rows of a chosen length. */
    public static final String SWEEP = "sweep";

    public static final int COUNT = 1024;

    private static final String ALPHABET = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

    private final Random random = new Random(2013);

    private Updates() {}

    /** Only the sweep reads {@code rowLength}, the tuple's length with its header. */
    public static void generate(String workload, int rowLength, BiConsumer<byte[], byte[]> oldAndNew) {
        Updates updates = new Updates();
        for (int i = 0; i < COUNT; i++) {
            List<@Nullable Object> row = updates.row(workload, rowLength);
            byte[] old = TupleBuilder.of(row);
            updates.update(workload, row);
            oldAndNew.accept(old, TupleBuilder.of(row));
        }
    }

    /** Returns the numbers, from 1, of the bool columns that a 2013 workload changes. */
    public static IntStream changedFlags(String workload) {
        return switch (workload) {
            case "ten-tiny-all", "hundred-tiny-first10" -> IntStream.rangeClosed(1, 10);
            case "hundred-tiny-all" -> IntStream.rangeClosed(1, 100);
            default -> IntStream.rangeClosed(1, 100).filter(column -> column % 2 == 1);
        };
    }

    public static int flagCount(String workload) {
        return workload.startsWith("ten-") ? 10 : 100;
    }

    private List<@Nullable Object> row(String workload, int rowLength) {
        int id = 1 + random.nextInt(workload.equals("ten-tiny-all") ? 10_000_000 : 2_000_000);
        List<?> columns = switch (workload) {
            case "two-short-unchanged", "two-short-one", "two-short-both" -> List.of(id, random.nextInt(1 << 20));
            case "short-long-unchanged" -> List.of(id, text(900));
            case "nine-short-long" ->
                Stream.concat(random.ints(9, 0, 1 << 20).boxed(), Stream.of(text(900)))
                        .toList();
            case "ten-long-all", "ten-long-8bytes" ->
                Stream.generate(() -> text(80)).limit(10).toList();
            case "text-resized" -> List.of(id, text(20 + random.nextInt(40)), text(100), text(40), text(100));
            case "pgbench" -> List.of(id, 1 + (id - 1) / 100_000, balance(), " ".repeat(84));
            case "pgbench-wide" -> List.of(id, 1 + (id - 1) / 100_000, balance(), text(300), " ".repeat(1480));
            case SWEEP -> List.of(id, text(rowLength - (rowLength - 29 <= 126 ? 29 : 32)));
            default ->
                Stream.concat(Stream.of(id), Collections.nCopies(flagCount(workload), true).stream())
                        .toList();
        };
        return new ArrayList<>(columns);
    }

    private void update(String workload, List<@Nullable Object> row) {
        switch (workload) {
            case "two-short-unchanged", "short-long-unchanged" -> {}
            case "two-short-one" -> add(row, 1, 1);
            case "two-short-both" -> IntStream.range(0, 2).forEach(column -> add(row, column, 1));
            case "nine-short-long" -> IntStream.range(0, 9).forEach(column -> add(row, column, 1));
            case "ten-long-all" -> row.replaceAll(_ -> text(80));
            case "ten-long-8bytes" -> overwrite(row, random.nextInt(10), 8);
            case "text-resized" -> {
                row.set(1, text(20 + random.nextInt(40)));
                overwrite(row, 3, 4);
            }
            case "pgbench" -> add(row, 2, balance());
            case "pgbench-wide" -> {
                add(row, 2, balance());
                row.set(3, text(300));
            }
            case SWEEP -> {
                add(row, 0, 1);
                overwrite(row, 1, Math.ceilDiv(String.valueOf(row.get(1)).length(), 8));
            }
            case "hundred-tiny-nulled" -> changedFlags(workload).forEach(column -> row.set(column, null));
            default -> changedFlags(workload).forEach(column -> row.set(column, false));
        }
    }

    private static void add(List<@Nullable Object> row, int column, int amount) {
        row.set(column, (Integer) requireNonNull(row.get(column)) + amount);
    }

    private void overwrite(List<@Nullable Object> row, int column, int length) {
        StringBuilder text = new StringBuilder(String.valueOf(row.get(column)));
        int start = random.nextInt(text.length() - length + 1);
        row.set(column, text.replace(start, start + length, text(length)).toString());
    }

    private int balance() {
        return random.nextInt(10_001) - 5000;
    }

    private String text(int length) {
        char[] text = new char[length];
        for (int i = 0; i < length; i++) {
            text[i] = ALPHABET.charAt(random.nextInt(ALPHABET.length()));
        }
        return new String(text);
    }
}
