package pagedyno.kernel.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putU16;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Forms heap tuples as the server does: null bitmap, alignment and varlena headers. */
public final class TupleBuilder {
    private static final int MAX_SHORT_VARLENA = 126;

    private TupleBuilder() {}

    /** A column is an {@code Integer} (int4), a {@code Boolean}, an ASCII {@code String} (text), or null. */
    public static byte[] of(List<? extends @Nullable Object> columns) {
        boolean hasNull = columns.stream().anyMatch(Objects::isNull);
        int hoff = Pages.align(Tuples.HEADER + (hasNull ? Math.ceilDiv(columns.size(), 8) : 0));
        byte[] tuple = new byte[Pages.SIZE];
        int infomask = Tuples.XMAX_INVALID | (hasNull ? Tuples.HAS_NULL : 0);
        int at = hoff;
        for (int column = 0; column < columns.size(); column++) {
            Object value = columns.get(column);
            if (value != null) {
                tuple[Tuples.HEADER + column / 8] |= (byte) (hasNull ? 1 << column % 8 : 0);
                infomask |= value instanceof String ? Tuples.HAS_VARWIDTH : 0;
                at = put(tuple, at, value);
            }
        }
        putU16(tuple, Tuples.INFOMASK2_AT, columns.size());
        putU16(tuple, Tuples.INFOMASK_AT, infomask);
        tuple[Tuples.HOFF_AT] = (byte) hoff;
        return Arrays.copyOf(tuple, at);
    }

    private static int put(byte[] tuple, int at, Object value) {
        int aligned = (at + 3) & ~3;
        return switch (value) {
            case Boolean flag -> {
                tuple[at] = (byte) (flag ? 1 : 0);
                yield at + 1;
            }
            case Integer number -> {
                putInt(tuple, aligned, number);
                yield aligned + 4;
            }
            case String text -> {
                boolean isShort = text.length() <= MAX_SHORT_VARLENA;
                int start = isShort ? at + 1 : aligned + 4;
                if (isShort) {
                    tuple[at] = (byte) ((text.length() + 1) << 1 | 1);
                } else {
                    putInt(tuple, aligned, (text.length() + 4) << 2);
                }
                System.arraycopy(text.getBytes(ISO_8859_1), 0, tuple, start, text.length());
                yield start + text.length();
            }
            default -> throw new IllegalArgumentException("no column type for " + value.getClass());
        };
    }
}
