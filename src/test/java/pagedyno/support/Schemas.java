package pagedyno.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static pagedyno.kernel.bytes.LittleEndian.putInt;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import pagedyno.kernel.page.Pages;
import pagedyno.kernel.page.TupleBuilder;
import pagedyno.kernel.page.Tuples;

/** Heap pages of random tables, with nulls, redirects, dirty padding and a hole or none. */
public final class Schemas {
    private Schemas() {}

    public static byte[] page(Random random) {
        List<IntFunction<Object>> columns = Stream.generate(() -> column(random))
                .limit(1 + random.nextInt(1 << random.nextInt(7)))
                .toList();
        byte[] page = Pages.create(0);
        boolean worn = random.nextBoolean();
        int upper = Pages.SIZE;
        int items = 0;
        for (int most = 1 + random.nextInt(290); items < most && upper > Pages.HEADER + 4 * items + 8; ) {
            int row = items;
            byte[] tuple = TupleBuilder.of(
                    columns.stream().map(column -> column.apply(row)).toList());
            if (worn && random.nextInt(5) == 0) {
                int state = List.of(Pages.UNUSED, Pages.REDIRECT, Pages.DEAD).get(random.nextInt(3));
                Pages.setPointer(page, ++items, state == Pages.REDIRECT ? random.nextInt(most) : 0, state, 0);
                continue;
            }
            if (upper - Pages.align(tuple.length) < Pages.HEADER + 4 * (items + 1)) {
                break;
            }
            page[upper - 1] = (byte) (worn ? random.nextInt(2) : 0);
            upper -= Pages.align(tuple.length);
            putInt(tuple, Tuples.XMIN_AT, worn ? random.nextInt() : 700);
            System.arraycopy(tuple, 0, page, upper, tuple.length);
            Pages.setPointer(page, ++items, upper, Pages.NORMAL, tuple.length);
        }
        int lower = Pages.HEADER + 4 * items;
        putInt(page, Pages.LOWER_AT, lower | upper << 16);
        return random.nextBoolean()
                ? page
                : Samples.concat(Arrays.copyOf(page, lower), Arrays.copyOfRange(page, upper, Pages.SIZE));
    }

    private static IntFunction<Object> column(Random random) {
        int type = random.nextInt(6);
        int range = 1 << random.nextInt(31);
        int nullsOneIn = List.of(2, 10, 1_000_000, 1_000_000).get(random.nextInt(4));
        int longest = 1 << random.nextInt(9);
        return row -> random.nextInt(nullsOneIn) == 0
                ? null
                : switch (type) {
                    case 0 -> random.nextBoolean();
                    case 1 -> range + row;
                    case 2 -> random.nextInt(range) - range / 2;
                    case 3 -> random.nextInt(9) == 0 ? random.nextInt() : range;
                    case 4 -> "value" + random.nextInt(longest);
                    default -> new String(Samples.repeats(random.nextInt(longest), random), ISO_8859_1);
                };
    }
}
