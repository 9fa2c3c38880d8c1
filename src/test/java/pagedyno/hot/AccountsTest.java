package pagedyno.hot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pagedyno.harness.host.Jvms;
import pagedyno.postgres.live.Cluster;
import pagedyno.postgres.live.Server;
import pagedyno.postgres.live.Workspace;
import pagedyno.support.Postgres;

class AccountsTest {
    @Property(seed = "1", tries = 40)
    void everyLookupSeesWhatAPlainArrayHolds(@ForAll long seed, @ForAll boolean indexed, @ForAll Design design) {
        Random random = new Random(seed);
        int rows = 1 + random.nextInt(2 << random.nextInt(11));
        Accounts table = new Accounts(rows, 50 + 10 * random.nextInt(6), indexed, design);
        int[] balances = new int[rows + 1];
        int[] held = null;
        for (int step = 0; step < 4000; step++) {
            int aid = 1 + random.nextInt(rows);
            int amount = random.nextInt(7) - 3;
            table.add(aid, amount);
            balances[aid] += amount;
            int other = 1 + random.nextInt(rows);
            assertThat(table.balance(other)).isEqualTo(balances[other]);
            if (held != null) {
                assertThat(table.balanceInHeldSnapshot(other)).isEqualTo(held[other]);
            }
            if (random.nextInt(500) == 0) {
                var _ = table.vacuum();
            }
            if (random.nextInt(300) == 0) {
                held = held == null ? balances.clone() : null;
                (held == null ? (Runnable) table::releaseSnapshot : (Runnable) table::holdSnapshot).run();
            }
        }
        if (indexed) {
            assertThat(table.countWithBalance(balances[1]))
                    .isEqualTo(Arrays.stream(balances, 1, rows + 1)
                            .filter(sum -> sum == balances[1])
                            .count());
        }
    }

    /** The figures are those of PostgreSQL 18.6. */
    @ParameterizedTest
    @CsvSource({
        "100, false, 46671, 3334, 40210224",
        "100, true, 9, 3334, 46887432",
        "90, false, 50000, 3637, 35856168",
        "90, true, 9, 3637, 46781392"
    })
    void agreesWithARealServer(int fillfactor, boolean indexed, int hotUpdates, int heapPages, double walBytes) {
        BalanceUpdates.Outcome model = new BalanceUpdates(200_000, 50_000, false)
                .measure(new Accounts(200_000, fillfactor, indexed, Design.HOT));
        assertThat(model.hotUpdates()).isCloseTo(hotUpdates, within(Math.max(40, hotUpdates / 100)));
        assertThat(model.heapPages()).isCloseTo(heapPages, within(6));
        assertThat((double) model.walBytes()).isCloseTo(walBytes, withinPercentage(0.4));
    }

    /** The figures are those of the stored runs live-hot-off and live-hot-2007. */
    @ParameterizedTest
    @CsvSource({
        "200000, 50000, false, NO_HOT, 3334, 551, 43008584",
        "1000000, 10000, true, NO_HOT, 16517, 2745, 87589704",
        "1000000, 10000, true, HOT, 16517, 2745, 85690952"
    })
    void withoutHotAndWithTellersItAgreesToo(
            int rows, int count, boolean withTellers, Design design, int heapPages, int indexPages, double walBytes) {
        Accounts tables = new Accounts(rows, 100, false, design);
        BalanceUpdates updates = new BalanceUpdates(rows, count, withTellers);
        BalanceUpdates.Outcome model = updates.measure(tables);
        assertThat(model.heapPages()).isCloseTo(heapPages, withinPercentage(2));
        assertThat(model.indexPages()).isCloseTo(indexPages, withinPercentage(2));
        assertThat((double) model.walBytes()).isCloseTo(walBytes, withinPercentage(2));
        assertThat(updates.areAllIn(tables)).isTrue();
    }

    @Test
    void in2007EachUpdateLeavesItsOldVersion() {
        BalanceUpdates.Outcome model =
                new BalanceUpdates(6100, 6100, false).measure(new Accounts(6100, 100, false, Design.OF_2007));
        assertThat(model.heapPages()).isEqualTo(2 * model.heapPagesBefore());
    }

    @Test
    void pageinspectFindsTheChainThatTheServerItselfLeaves() {
        Accounts table = new Accounts(1, 100, false, Design.HOT);
        IntStream.range(0, 60).forEach(_ -> table.add(1, 1));
        String items =
                "SELECT lp, lp_flags, lp_off, lp_len, t_ctid, t_infomask2, t_data FROM heap_page_items(%s) ORDER BY lp";
        try (Workspace workspace = new Workspace(Jvms.sharedTemp());
                Server server = Cluster.create(workspace, Postgres.build(), "data")
                        .start(Map.of("fsync", "off", "autovacuum", "off", "enable_seqscan", "off"))) {
            server.script("""
                    CREATE EXTENSION pageinspect;
                    CREATE TABLE t (aid int PRIMARY KEY, bid int, abalance int, filler char(84));
                    INSERT INTO t VALUES (1, 1, 0, '');
                    """ + "UPDATE t SET abalance = abalance + 1 WHERE aid = 1;\n".repeat(60));
            String ours = server.sql(
                    items.replace("%s", "decode('" + HexFormat.of().formatHex(table.heapPage(0)) + "', 'hex')"));
            assertThat(ours).startsWith("1|2|").isEqualTo(server.sql(items.replace("%s", "get_raw_page('t', 0)")));
        }
    }

    @Test
    void aVacuumFreesOnePointerForEachUpdateThatWasNotHot() {
        for (Design design : Design.values()) {
            Accounts table = new Accounts(5000, 100, true, design);
            new BalanceUpdates(5000, 3000, false).applyTo(table);
            long before = table.walBytes();
            assertThat(table.vacuum()).isEqualTo(3000 - table.hotUpdates());
            assertThat(table.walBytes()).isGreaterThan(before);
            assertThat(table.vacuum()).isZero();
        }
    }
}
