package pagedyno.delta;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pagedyno.bench.delta.DeltaCatalogue;
import pagedyno.bench.delta.DeltaPolicy;
import pagedyno.codec.CorruptInputException;
import pagedyno.harness.suite.Implementation;
import pagedyno.input.corpus.Updates;
import pagedyno.kernel.page.TupleBuilder;
import pagedyno.support.Guarded;
import pagedyno.support.Samples;

class DeltaCodecTest {
    private static final Map<String, DeltaCodec> CODECS = DeltaCatalogue.CATALOGUE.implementations().stream()
            .collect(Collectors.toMap(Implementation::name, Implementation::create));

    private static TupleBody body(byte[] bytes, Random random) {
        Guarded slice = Guarded.holding(bytes, random.nextInt(2) * 3, random.nextInt(2) * 40);
        return new TupleBody(
                slice.array, slice.offset, bytes.length, Math.min(bytes.length, random.nextInt(4) == 0 ? 9 : 1));
    }

    /** Replaces a few stretches, by others of the same length or not. */
    private static byte[] edited(byte[] old, Random random) {
        byte[] bytes = Samples.damaged(old, old.length, random);
        for (int edits = random.nextInt(4); edits > 0; edits--) {
            int from = random.nextInt(bytes.length + 1);
            int to = from + random.nextInt(Math.min(bytes.length - from, 1 << random.nextInt(12)) + 1);
            byte[] change = Samples.repeats(random.nextBoolean() ? to - from : random.nextInt(60), random);
            bytes = Samples.concat(
                    Samples.concat(Arrays.copyOf(bytes, from), change), Arrays.copyOfRange(bytes, to, bytes.length));
        }
        return Arrays.copyOf(bytes, Math.min(bytes.length, TupleBody.MAX_LENGTH));
    }

    private static Optional<byte[]> encode(String name, TupleBody old, TupleBody updated) {
        Guarded target = new Guarded(DeltaCodec.maxEncodedLength(updated.length()), 5, 40);
        int length = CODECS.get(name).encode(old, updated, target.array, target.offset, updated.length());
        return Optional.of(target.first(Math.max(0, length))).filter(_ -> length != DeltaCodec.REFUSED);
    }

    private static Optional<byte[]> decode(String name, TupleBody old, byte[] delta, int length, int prelude) {
        Guarded target = new Guarded(length, 5, 40);
        try {
            CODECS.get(name)
                    .decode(old, delta, 0, delta.length, new TupleBody(target.array, target.offset, length, prelude));
            return Optional.of(target.first(length));
        } catch (CorruptInputException e) {
            var _ = target.first(0);
            return Optional.empty();
        }
    }

    @Property(seed = "1", tries = 3000)
    void aMaskDeltaIsAtMostOneByteLongerThanAPrefixDelta(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] before = Samples.repeats(1 + random.nextInt((2 << random.nextInt(13)) - 1), random);
        TupleBody old = body(before, random);
        TupleBody updated = body(edited(before, random), random);
        ToIntFunction<String> logged =
                name -> encode(name, old, updated).map(delta -> delta.length).orElse(updated.length());
        assertThat(logged.applyAsInt("delta-mask")).isLessThanOrEqualTo(logged.applyAsInt("delta-prefix") + 1);
    }

    @Property(seed = "1", tries = 3000)
    void everyEncoderRestoresAnyUpdateAndSurvivesDamage(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] before = Samples.repeats(1 + random.nextInt((2 << random.nextInt(13)) - 1), random);
        byte[] after = edited(before, random);
        TupleBody old = body(before, random);
        TupleBody updated = body(after, random);
        for (String name : CODECS.keySet()) {
            encode(name, old, updated).ifPresent(delta -> {
                assertThat(decode(name, old, delta, after.length, updated.prelude()))
                        .as(name)
                        .contains(after);
                if (after.length < TupleBody.MAX_LENGTH) {
                    assertThat(decode(name, old, delta, after.length + 1, updated.prelude()))
                            .as(name)
                            .isEmpty();
                }
                var _ = decode(
                        name, old, Samples.damaged(delta, delta.length, random), after.length, updated.prelude());
            });
        }
    }

    @Property(seed = "1")
    void aMaskHoldsTheChangedBytesAndLittleElse(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] before = new byte[200 + random.nextInt(2000)];
        random.nextBytes(before);
        byte[] after = before.clone();
        int changes = 1 + random.nextInt(6);
        random.ints(changes, 10, after.length).forEach(at -> after[at] ^= 0x55);
        assertThat(encode(
                                "delta-mask",
                                new TupleBody(before, 0, before.length, 1),
                                new TupleBody(after, 0, after.length, 1))
                        .orElse(after))
                .hasSizeLessThanOrEqualTo(5 * changes + 2);
    }

    @ParameterizedTest
    @CsvSource({
        "delta-prefix, 09 00 00",
        "delta-lz, 01 07 09",
        "delta-rabin, 01 07 09",
        "delta-mask, C0 09",
        "delta-mask, 09",
        "delta-mask, E1 00"
    })
    void refusesAReferenceOutsideTheOldTuple(String name, String delta) {
        assertThat(decode(name, new TupleBody(new byte[64], 20, 8, 1), Samples.hex(delta), 10, 1))
                .isEmpty();
    }

    /** Each kind of step once. Stored deltas depend on these bytes, so they never change. */
    @ParameterizedTest
    @CsvSource({
        "01 20 78 61 21 79 7A 81 C8 40 81 31 32 A7, abxxxyzyz1bcdefg2q",
        "E0 0240 0300 78, abxopq",
        "18 02 3F 0100 78 AB, abxpq"
    })
    void opensWhatTheFirstMaskFormatStored(String delta, String text) {
        TupleBody old = new TupleBody("abcdefghijklmnopq".getBytes(US_ASCII), 0, 17, 0);
        assertThat(decode("delta-mask", old, Samples.hex(delta), text.length(), 0))
                .contains(text.getBytes(US_ASCII));
    }

    /** The record lengths of delta-prefix are those that a real server writes. */
    @ParameterizedTest
    @CsvSource({
        "ten-tiny-all, 78, 6, -1",
        "hundred-tiny-first10, 80, 9, 17",
        "hundred-tiny-all, 168, 7, -1",
        "hundred-tiny-half, 168, 8, -1",
        "hundred-tiny-nulled, 84, 11, 27"
    })
    void givesTheKnownLengthsOnThe2013Workloads(String workload, int prefixRecord, int lz, int rabin) {
        List<Object> row = new ArrayList<>(List.of(1234567));
        row.addAll(Collections.nCopies(Updates.flagCount(workload), true));
        TupleBody old = TupleBody.of(TupleBuilder.of(row));
        Updates.changedFlags(workload).forEach(column -> row.set(column, workload.endsWith("nulled") ? null : false));
        TupleBody updated = TupleBody.of(TupleBuilder.of(row));
        assertThat(DeltaPolicy.RECORD_HEADERS + new DeltaPolicy("delta-prefix").encodeVerified(old, updated, ""))
                .isEqualTo(prefixRecord);
        assertThat(new DeltaPolicy("delta-lz").encodeVerified(old, updated, "")).isEqualTo(lz);
        assertThat(new DeltaPolicy("delta-rabin").encodeVerified(old, updated, ""))
                .isEqualTo(rabin);
    }
}
