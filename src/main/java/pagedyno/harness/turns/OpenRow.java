package pagedyno.harness.turns;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.suite.row.Fixture;
import pagedyno.harness.suite.row.JmhStub;

/** A row inside a fork: its benchmark, from the row's own class loader, and its data. */
record OpenRow(
        RowSpec spec,
        JmhStub stub,
        Fixture fixture,
        @Nullable String path) implements TimedRow {

    /** Opens rows in shuffled order, since that decides where their data lies. Those with nothing to time are left out. */
    static List<OpenRow> openAll(Suite suite, List<RowSpec> specs, TurnOfFork turn) {
        List<List<RowSpec>> byCode = new ArrayList<>(Lists.grouped(specs, RowSpec::code));
        Collections.shuffle(byCode);
        // The JIT is what a fork waits for, so it gets its work first.
        byCode.sort(Comparator.comparing(same -> same.getFirst().binding() != Binding.JAVA));
        Map<Mailbox, List<?>> samples = new HashMap<>();
        List<OpenRow> rows = new ArrayList<>();
        // Copies write the same bytes, so only the first has to run its encoder for its decoder.
        Map<RowSpec.Code, List<Optional<byte[]>>> outputs = new HashMap<>();
        for (List<RowSpec> same : byCode) {
            RowLoader loader = new RowLoader(suite, same.getFirst().build().jar());
            List<?> sample = samples.computeIfAbsent(same.getFirst().sample(), file -> (List<?>) file.read());
            for (RowSpec spec : same) {
                RowSpec.Code code = spec.copy(0).code();
                rows.add(loader.withSuite(own -> open(own, spec, sample, outputs.getOrDefault(code, List.of()))));
                outputs.put(code, rows.getLast().fixture.outputs());
            }
        }
        rows.removeIf(row -> row.places() == 0);
        Map<RowSpec.Steps, BitSet> refused = new HashMap<>();
        for (OpenRow row : rows) {
            BitSet steps = refused.computeIfAbsent(row.spec.steps(), _ -> new BitSet());
            IntStream.range(0, row.fixture.steps())
                    .filter(step -> !row.fixture.has(step))
                    .forEach(steps::set);
        }
        Map<RowSpec.Steps, BitSet> byAnyone = turn.merge(refused);
        rows.forEach(row -> row.stub.row().leaveOut(requireNonNull(byAnyone.get(row.spec.steps()))));
        return Lists.where(rows, row -> row.places() > 0);
    }

    private static OpenRow open(Suite suite, RowSpec spec, List<?> sample, List<Optional<byte[]>> knownOutputs) {
        Case key = spec.key();
        try {
            JmhStub stub = new JmhStub(suite, key, sample, knownOutputs);
            String path = spec.build().jar() == null
                    ? suite.implementation(key.impl()).path(key)
                    : null;
            return new OpenRow(spec, stub, stub.row().fixture(), path);
        } catch (RuntimeException | LinkageError e) {
            String cause = Failure.rootCause(e);
            throw new Failure((spec.side().isEmpty() ? "" : spec.side() + ": ")
                    + (e instanceof Failure ? cause : key.impl() + " does not load: " + cause));
        }
    }

    @Override
    public int places() {
        return stub.row().places();
    }

    @Override
    public int stepAt(int place) {
        return stub.row().stepAt(place);
    }

    @Override
    public long run(int from, int calls) {
        return stub.run(from, calls);
    }

    @Override
    public boolean refills() {
        return stub.row().refills();
    }

    @Override
    public void refill() {
        stub.row().refillPass();
    }

    @Override
    public void mark(int place) {
        stub.row().markFrom(place);
    }

    @Override
    public void verify() {
        stub.end();
    }
}
