package pagedyno.bench;

import static pagedyno.bench.Choice.Level.QUICK;
import static pagedyno.bench.Choice.Level.TIMED;

import java.nio.file.Path;
import java.util.List;
import pagedyno.corpus.Block;
import pagedyno.hot.Accounts;
import pagedyno.hot.BalanceUpdates;
import pagedyno.result.Case;
import pagedyno.result.Failure;

/** What do heap-only tuples and pruning gain, and what do they cost where they cannot help? */
final class HotSuite implements Suite {
    static final int ROWS = 200_000;
    static final int UPDATES = 50_000;

    /** An implementation is whether the heap uses HOT. */
    static final Catalogue<Boolean> CATALOGUE = new Catalogue<>(
            "hot",
            "Heap-only tuples against a heap without them, on pgbench's accounts.",
            List.of(
                    new Implementation<>("hot-on", QUICK, "hot-off", "chains, and pruning on access", () -> true),
                    new Implementation<>("hot-off", QUICK, null, "neither, as in 2007", () -> false)),
            Choice.of(QUICK, "update", "lookup"),
            Choice.of(QUICK, "pgbench"),
            List.of(
                    Parameter.oneOf("indexed", "whether abalance has an index", Choice.of(QUICK, "false", "true")),
                    Parameter.number(
                            "fillfactor",
                            "percent of a page that inserts fill",
                            50,
                            100,
                            Choice.join(Choice.of(QUICK, "100"), Choice.of(TIMED, "90"))),
                    Parameter.oneOf("snapshot", "whether an old snapshot stays open", Choice.firstOf("none", "held"))));

    @Override
    public Catalogue<Boolean> catalogue() {
        return CATALOGUE;
    }

    @Override
    public boolean takesInput() {
        return false;
    }

    @Override
    public boolean refills(Case key) {
        return key.op().equals("update");
    }

    static Accounts load(Case key) {
        Accounts table = new Accounts(
                ROWS,
                key.number("fillfactor"),
                key.param("indexed").equals("true"),
                CATALOGUE.get(key.impl()).create());
        reset(key, table);
        return table;
    }

    static void reset(Case key, Accounts table) {
        table.reset();
        if (key.param("snapshot").equals("held")) {
            table.holdSnapshot();
        }
    }

    static void verify(Case key, BalanceUpdates updates, Accounts table) {
        if (!updates.areAllIn(table)) {
            throw new Failure(key.impl() + " returned a wrong balance");
        }
    }

    @Override
    public Census count(Case data, List<String> impls, List<Path> inputs, Progress progress) {
        Census census = new Census();
        BalanceUpdates updates = new BalanceUpdates(ROWS, UPDATES);
        for (String impl : impls) {
            Accounts table = load(data.withImpl(impl));
            updates.measure(table).forEach((name, value) -> census.put(impl, name, value));
            verify(data.withImpl(impl), updates, table);
        }
        return census;
    }

    @Override
    public Operation operation(Case key, List<Block> sample) {
        return new HotOperation(key, refills(key));
    }
}
