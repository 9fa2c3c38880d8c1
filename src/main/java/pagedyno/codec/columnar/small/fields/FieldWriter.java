package pagedyno.codec.columnar.small.fields;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.longAt;

import pagedyno.codec.columnar.small.entropy.Cursor;
import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.bytes.Copies;
import pagedyno.kernel.page.Tuples;

/** Walks tuples with the same nulls in lockstep, guesses each {@link Field}, and writes it as a column. */
final class FieldWriter {
    /** {@code VARTAG_ONDISK} after its header, and the bytes of such a TOAST pointer from the tag on. */
    private static final int TOAST_HEADER = 0x1201;

    private static final int TOAST_BYTES = 17;

    /** By tuple: where the walk is, less the fixed fields in {@link #ahead}; and where it must end. */
    final int[] at = new int[Column.MOST];

    final int[] ends = new int[Column.MOST];

    private final byte[] page;
    private final BitStream bits;
    private final ColumnWriter columns;
    private final Cursor tail;
    /** The last wide fields, by tuple, in a ring; and how many have entered it. */
    private final long[][] recent = new long[Field.RECENT][Column.MOST];

    private int remembered;

    /** By tuple: its next eight bytes, which become the value of a fixed or tiny field. It is the ring's next slot. */
    private long[] words = recent[0];

    /** By tuple: where the text that is being tried starts, and its kind and length. */
    private final int[] bodies = new int[Column.MOST];

    private final long[] lengths = new long[Column.MOST];

    /** By tuple: where the walk would be after the padding that is being tried. */
    private final int[] padded = new int[Column.MOST];

    /** A column that is computed only to be written. */
    private final long[] derived = new long[Column.MOST];

    private int count;

    /** The bytes of the fixed fields since {@link #at} was last moved. They are the same for every tuple. */
    private int ahead;

    /** The fewest and the most bytes that a tuple has left, and the low bits in which their places differ. */
    private int least;

    private int most;
    private int skew;

    FieldWriter(byte[] page, BitStream bits, ColumnWriter columns, Cursor tail) {
        this.page = page;
        this.bits = bits;
        this.columns = columns;
        this.tail = tail;
    }

    /** The walk starts at each tuple's byte 24. Tuples that are not alike go to the tail whole. */
    void write(int tuples, boolean alike) {
        count = tuples;
        remembered = 0;
        words = recent[0];
        measure();
        int first = at[0] - HeapFormat.FIXED_BYTES;
        int dataAt = first + (page[first + Tuples.HOFF_AT] & 0xFF);
        int attributes = Tuples.attributes(page, first);
        // Each step costs a few bytes, which a few wide tuples cannot earn back.
        int steps = alike && attributes <= 2 * count ? 3 * attributes + 4 : 0;
        while (steps > 0 && ahead < least && writeField(at[0] + ahead < dataAt)) {
            steps--;
        }
        bits.put(Field.REST, Field.STEP_BITS);
        for (int i = 0; i < count; i++) {
            derived[i] = (long) ends[i] - at[i] - ahead;
        }
        columns.write(derived, count);
        for (int i = 0; i < count && most > ahead; i++) {
            toTail(at[i] + ahead, (int) derived[i]);
        }
    }

    private void toTail(int from, int length) {
        Copies.literalsWithSlack(page, from, tail.bytes, tail.at, length);
        tail.at += length;
    }

    private void measure() {
        int fewest = Integer.MAX_VALUE;
        int largest = 0;
        int differing = Long.BYTES;
        for (int i = 0; i < count; i++) {
            fewest = Math.min(fewest, ends[i] - at[i]);
            largest = Math.max(largest, ends[i] - at[i]);
            differing |= at[i] ^ at[0];
        }
        least = fewest;
        most = largest;
        skew = differing;
        ahead = 0;
    }

    /** Returns false where it meets text that it cannot explain. */
    private boolean writeField(boolean inBitmap) {
        long[] next = words;
        long any = 0;
        long all = -1;
        for (int i = 0; i < count; i++) {
            next[i] = longAt(page, at[i] + ahead);
            any |= next[i];
            all &= next[i];
        }
        int aligned = Integer.lowestOneBit(skew | (at[0] + ahead));
        int left = least - ahead;
        if (!inBitmap) {
            if (tryVarlena(any, all, aligned)
                    || (aligned < 4 && tryPad(4, any))
                    || (aligned < 2 && tryPad(2, any))
                    || (aligned < 8 && tryPad(8, any))) {
                return true;
            }
            if (left >= 4 && any != all && FieldGuess.areLetters(next, count)) {
                return left >= Field.NAME_BYTES && tryNames();
            }
        }
        boolean signed = (int) (any ^ all) < 0 && FieldGuess.areSmallInts(next, count);
        writeFixed(
                Math.min(
                        inBitmap ? Long.BYTES : FieldGuess.size(any, all, aligned, signed),
                        Integer.highestOneBit(left)),
                signed,
                any ^ all);
        return true;
    }

    private void writeFixed(int size, boolean signed, long varying) {
        long[] next = words;
        int unused = Long.SIZE - Byte.SIZE * size;
        long mask = size == 4 && signed ? -1 : -1L >>> unused;
        for (int i = 0; i < count && unused > 0; i++) {
            next[i] = (int) next[i] & mask;
        }
        bits.put(Integer.numberOfTrailingZeros(size), Field.STEP_BITS);
        if (size >= 4 && Long.bitCount(varying << unused) > 12) {
            writeRemembered();
        } else {
            bits.put(0, size >= 4 ? 1 : 0);
            columns.write(next, count);
        }
        ahead += size;
    }

    /** Subtracts a recent field that lies closer than the next row does, as a time of creation does to one of change. */
    private void writeRemembered() {
        int best = 0;
        int closest = distance(words, 1) - 12;
        for (int back = 1; closest > 0 && back <= Math.min(Field.RECENT - 1, remembered); back++) {
            int distance = distance(recent[(remembered - back) % Field.RECENT], 0);
            if (distance < closest) {
                closest = distance;
                best = back;
            }
        }
        bits.put(1 | best << 1, 4);
        long[] earlier = recent[(remembered - best) % Field.RECENT];
        for (int i = 0; i < count && best > 0; i++) {
            derived[i] = words[i] - earlier[i];
        }
        columns.write(best > 0 ? derived : words, count);
        words = recent[++remembered % Field.RECENT];
    }

    /** The bits by which four of the words differ from those of another field, some rows later. */
    private int distance(long[] other, int later) {
        int sum = 0;
        for (int k = 0; k < 4; k++) {
            int i = (k * (count - 1)) >> 2;
            sum += Bits.width(Bits.zigzag(words[i] - other[i + later]));
        }
        return sum;
    }

    /** Four zero bytes in every tuple are taken for a field, unless padding would make all that is left equally long. */
    private boolean tryPad(int unit, long any) {
        int uneven = 0;
        for (int i = 0; i < count; i++) {
            int gap = -(at[i] + ahead) & (unit - 1);
            padded[i] = at[i] + ahead + gap;
            if ((words[i] & Bits.low(Byte.SIZE * gap)) != 0 || padded[i] > ends[i]) {
                return false;
            }
            uneven |= (ends[i] - padded[i]) ^ (ends[0] - padded[0]);
        }
        if (unit == Long.BYTES && (int) any == 0 && uneven != 0) {
            return false;
        }
        bits.put(Field.PAD | Integer.numberOfTrailingZeros(unit) << Field.STEP_BITS, Field.STEP_BITS + 2);
        System.arraycopy(padded, 0, at, 0, count);
        measure();
        return true;
    }

    /** Every tuple must have a header here whose length fits, and which is not better read as a small integer. */
    private boolean tryVarlena(long any, long all, int aligned) {
        int longest = 0;
        int fewest = Integer.MAX_VALUE;
        int largest = 0;
        for (int i = 0; i < count; i++) {
            int first = (int) words[i] & 0xFF;
            bodies[i] = at[i] + ahead + 1;
            int text = (first & 1) != 0 && first != 1 ? (first >> 1) - 1 : rareHeader(i);
            int left = ends[i] - bodies[i] - (text & Field.LENGTH);
            if ((text | left) < 0) {
                return false;
            }
            lengths[i] = text;
            longest |= text;
            fewest = Math.min(fewest, left);
            largest = Math.max(largest, left);
        }
        boolean believed = (byte) (any ^ all) == 0
                ? largest == 0 || FieldGuess.isConstantHeader(words[0], any, all, longest, aligned)
                : aligned < 4 || (any & 0xFFFF_0000L) != 0 || largest - fewest < most - least || longest > Field.LENGTH;
        if (believed && longest >= Long.BYTES) {
            writeTexts();
        } else if (believed) {
            writeTiny();
        }
        return believed;
    }

    /** Reads a TOAST pointer or a four-byte header, and moves the body after it. Returns the kind and length, or -1. */
    private int rareHeader(int i) {
        if ((byte) words[i] == 1) {
            return (char) words[i] == TOAST_HEADER ? Field.EXTERNAL | TOAST_BYTES : -1;
        }
        int gap = (1 - bodies[i]) & 3;
        int header = intAt(page, bodies[i] - 1 + gap);
        int length = (header >>> 2) - 4;
        bodies[i] += gap + 3;
        if (((words[i] & Bits.low(Byte.SIZE * gap)) | (header & 1)) != 0 || length < 0 || length > Field.LENGTH) {
            return -1;
        }
        // What follows tells them from integers: a compressed value's raw size, or the one dimension of a short array.
        int next = intAt(page, bodies[i]);
        if ((header & 2) != 0) {
            return (next & 0x3FFF_FFFF) < length ? -1 : Field.COMPRESSED | length;
        }
        return length >= Field.SHORT_LIMIT ? length : next == 1 ? Field.LONG_HEADER | length : -1;
    }

    private void writeTiny() {
        for (int i = 0; i < count; i++) {
            words[i] &= -1L >>> (Long.SIZE - Byte.SIZE * (1 + (int) lengths[i]));
            at[i] = bodies[i] + (int) lengths[i];
        }
        bits.put(Field.TINY, Field.STEP_BITS);
        columns.write(words, count);
        measure();
    }

    private boolean tryNames() {
        for (int i = 0; i < count; i++) {
            bodies[i] = at[i] + ahead;
            if (page[bodies[i] + Field.NAME_BYTES - 1] != 0) {
                return false;
            }
            int last = Field.NAME_BYTES - Long.BYTES;
            while (last > 0 && longAt(page, bodies[i] + last) == 0) {
                last -= Long.BYTES;
            }
            lengths[i] = Field.NAME | (last + ((Bits.width(longAt(page, bodies[i] + last)) + 7) >> 3));
        }
        writeTexts();
        return true;
    }

    private void writeTexts() {
        bits.put(Field.TEXT, Field.STEP_BITS);
        columns.write(lengths, count);
        for (int i = 0; i < count; i++) {
            int length = (int) lengths[i] & Field.LENGTH;
            toTail(bodies[i], length);
            at[i] = bodies[i] + (lengths[i] >= Field.NAME ? Field.NAME_BYTES : length);
        }
        measure();
    }
}
