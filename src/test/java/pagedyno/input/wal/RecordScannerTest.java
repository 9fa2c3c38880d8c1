package pagedyno.input.wal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import pagedyno.harness.result.Failure;
import pagedyno.support.Samples;

class RecordScannerTest {
    /** Many records end at, or just before, the end of a page. */
    private static WalWriter wal(Random random, boolean large) {
        WalWriter wal = new WalWriter();
        for (int i = 0; i < 40; i++) {
            int toPageEnd = 8192 - (int) (wal.position() % 8192);
            if (large && random.nextInt(20) == 0) {
                wal.message(toPageEnd - 24 >= 30 && toPageEnd < 8192 ? toPageEnd - 24 : 30);
                wal.switchSegment();
            } else if (random.nextInt(3) == 0) {
                wal.message(Math.max(30, toPageEnd - random.nextInt(32)));
            } else {
                wal.message(
                        30 + random.nextInt(large && random.nextInt(60) == 0 ? 4_000_000 : 1 << random.nextInt(15)));
            }
        }
        return wal;
    }

    @Property(seed = "1", tries = 40)
    void findsEveryRecordAndLaysThemOutAgain(@ForAll long seed) {
        WalWriter wal = wal(new Random(seed), true);
        List<Long> found = new ArrayList<>();
        WalLayout layout = new WalLayout(WalWriter.FORMAT);
        layout.restart(wal.starts.getFirst(), 0);
        WalWriter.scan(
                wal.pages(),
                record -> {
                    found.add(record.lsn());
                    assertThat(layout.next()).isEqualTo(record.lsn());
                    layout.add(record.length(), record.isSwitch());
                },
                problem -> {
                    throw new AssertionError(problem.sentence());
                });
        assertThat(found).isEqualTo(wal.starts);
    }

    @Property(seed = "1", tries = 1500)
    void damageCostsLittleAndIsReported(@ForAll long seed) {
        Random random = new Random(seed);
        WalWriter wal = wal(random, false);
        byte[] pages = wal.pages();
        long hit = random.nextBoolean()
                ? wal.starts.get(1 + random.nextInt(39)) + random.nextInt(24)
                : WalWriter.SEGMENT + random.nextInt(pages.length);
        pages[(int) hit - WalWriter.SEGMENT] ^= (byte) (1 << random.nextInt(8));
        List<Long> found = new ArrayList<>();
        List<WalProblem> problems = new ArrayList<>();
        WalWriter.scan(pages, record -> found.add(record.lsn()), problems::add);
        assertThat(found).isSorted().isSubsetOf(wal.starts);
        // Only the record that was hit may go, or those on a page whose header was.
        for (int i = 0; i + 1 < wal.starts.size(); i++) {
            if (wal.starts.get(i + 1) < (hit & -8192) || wal.starts.get(i) > (hit | 8191) + 8192) {
                assertThat(found).contains(wal.starts.get(i));
            }
        }
        boolean holed = !found.isEmpty()
                && wal.starts.indexOf(found.getLast()) - wal.starts.indexOf(found.getFirst()) >= found.size();
        assertThat(problems.isEmpty() && holed).isFalse();
    }

    @Property(seed = "1", tries = 3000)
    void survivesAnyRecordWithAGoodCrc(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] record = WalFuzzer.seeds().get(random.nextInt(WalFuzzer.seeds().size()));
        byte[] damaged = Samples.damaged(record, random.nextBoolean() ? 50 : record.length, random);
        assertThat(WalFuzzer.readAsRecord(record)).isEqualTo(1);
        var _ = WalFuzzer.readAsRecord(damaged);
        // A sound segment switch rightly hides what follows it.
        Assume.that(damaged[0] != 0 || (damaged[1] & 0xF0) != 0x40);
        WalWriter wal = new WalWriter();
        for (byte[] next : List.of(record, damaged, record)) {
            wal.add(next[0], next[1], Arrays.copyOfRange(next, 2, next.length));
        }
        List<Long> found = new ArrayList<>();
        List<WalProblem> problems = new ArrayList<>();
        try {
            WalWriter.scan(wal.pages(), sound -> found.add(sound.lsn()), problems::add);
        } catch (Failure refusal) {
            assertThat(refusal).hasMessageContaining("not of 8 KB");
            return;
        }
        // The damaged record is either counted or reported, and its neighbours are never lost with it.
        assertThat(found).contains(wal.starts.getFirst(), wal.starts.getLast()).hasSize(problems.isEmpty() ? 3 : 2);
    }
}
