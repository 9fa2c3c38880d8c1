package pagedyno.harness.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import pagedyno.harness.host.Progress;
import pagedyno.harness.profile.Profile;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Part;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Sizes;
import pagedyno.harness.result.Verdict;
import pagedyno.harness.turns.Reply;
import pagedyno.harness.turns.RoundRunner;
import pagedyno.harness.turns.Rounds;
import pagedyno.harness.turns.RowSpec;
import pagedyno.harness.turns.Timing;

/** Which rows get which rounds, on a runner that says what the test tells it. */
class RoundScheduleTest {
    private static final double AMPLE_SECONDS = 600;
    private static final int MOST_ROUNDS = 200;

    private static final Part COMMON = new Part(Part.By.KIND, "common");
    private static final Part RARE = new Part(Part.By.KIND, "rare");

    private Map<Part, Double> partsOfB = Map.of();
    private final Random random = new Random(1);
    private final Map<String, DoubleSupplier> nanosOfB = new LinkedHashMap<>();
    private final Rounds rounds = new Rounds(new FakeRunner());

    private final class FakeRunner implements RoundRunner {
        @Override
        public List<List<RowSpec>> groups(Collection<RowSpec> specs, Consumer<String> notes) {
            return List.of(List.copyOf(specs));
        }

        /** A row that says NaN has nothing to time. */
        @Override
        public List<Reply> run(List<RowSpec> group) {
            Map<RowSpec, Timing> timings = new HashMap<>();
            for (RowSpec one : group) {
                assertThat(rounds.of(one)).hasSizeLessThan(MOST_ROUNDS);
                double nanos = one.side().equals("A")
                        ? 100
                        : nanosOfB.get(one.key().op()).getAsDouble();
                if (!Double.isNaN(nanos)) {
                    Map<Part, Double> parts = new HashMap<>(partsOfB);
                    parts.replaceAll((_, share) -> one.side().equals("A") ? nanos : share * nanos);
                    timings.put(one, new Timing(null, 1, nanos, nanos, 0, 0, 100, 0, false, parts, 0, 0, null));
                }
            }
            return List.of(new Reply(timings, null, List.of()));
        }

        @Override
        public Profile sample(RowSpec spec, Sampler sampler) {
            throw new UnsupportedOperationException();
        }
    }

    @Test
    void aKindOfDataThatLosesIsNamedThoughTheBlendWins() {
        row("blend", 80, 0.001);
        partsOfB = Map.of(COMMON, 0.9, RARE, 2.0);
        Row row = run(null, AMPLE_SECONDS, false).getFirst().result();
        assertThat(row.verdict()).isEqualTo(Verdict.FASTER);
        assertThat(row.kinds().get("rare").speedup().value()).isCloseTo(100 / 160.0, within(0.01));
        assertThat(PartTables.sentence(row, "blend", 0.02).orElseThrow())
                .startsWith("But blend is slower on rare")
                .doesNotContain("common");
    }

    private void row(String op, double nanos, double spread) {
        nanosOfB.put(op, () -> nanos * Math.exp(spread * random.nextGaussian()));
    }

    private static PairedRow.OneSide side(Case key, String letter) {
        RowSpec spec = new RowSpec(key, Binding.FFM, letter, 0, null, "", key.op(), List.of(), 0, false);
        return new PairedRow.OneSide(
                letter,
                spec,
                new RowBuilder(key).parts(Map.of(COMMON, Sizes.of(9, 9, 9), RARE, Sizes.of(1, 1, 1))),
                null);
    }

    private List<PairedRow> run(Gate gate, double seconds, boolean oneLook) {
        List<PairedRow> pairedRows = nanosOfB.keySet().stream()
                .map(op -> new Case("codec", "x", op, "data", new TreeMap<>()))
                .map(key -> new PairedRow(
                        key, side(key, "A"), side(key, "B"), nanosOfB.size(), new Question(0.02, gate), rounds))
                .toList();
        new RoundSchedule(pairedRows, rounds, gate != null).run(seconds, oneLook, Progress.silent());
        return pairedRows;
    }

    @Test
    void aDecidedRowStopsWhileANoisyOneGoesOn() {
        row("plain", 100, 0.001);
        row("noisy", 100, 0.08);
        List<PairedRow> pairedRows = run(new Gate(5), AMPLE_SECONDS, false);
        assertThat(pairedRows).allMatch(row -> row.test.settled());
        assertThat(pairedRows.getFirst().test.launches()).isEqualTo(5);
        assertThat(pairedRows.getLast().test.launches()).isGreaterThan(5);
    }

    @Test
    void withoutTimeEachRowStillGetsOneRound() {
        row("first", 100, 0.001);
        row("second", 200, 0.001);
        assertThat(run(null, 0, false)).extracting(row -> row.test.launches()).containsExactly(1, 1);
    }

    @Test
    void oneLookEndsThereThoughNothingIsDecided() {
        row("noisy", 100, 0.3);
        PairedRow row = run(null, AMPLE_SECONDS, true).getFirst();
        assertThat(row.test.launches()).isEqualTo(SequentialTest.QUICK_LOOK);
        assertThat(row.result().verdict()).isEqualTo(Verdict.UNSURE);
    }

    @Test
    void manyRowsAreScreenedForAVerdictButAGateLooksAtEach() {
        IntStream.range(0, 12).forEach(number -> row("op" + number, 100, 0.001));
        assertThat(run(null, AMPLE_SECONDS, true)).allMatch(row -> row.test.launches() == 3);
        assertThat(run(new Gate(5), AMPLE_SECONDS, true)).allMatch(row -> row.test.settled());
    }

    @Test
    void rowsNearTheThresholdLeaveRoundsForTheOthers() {
        IntStream.range(0, 10).forEach(number -> row("op" + number, 100, 0.002));
        row("slower", 104, 0.06);
        row("slower too", 104, 0.06);
        List<PairedRow> pairedRows = run(null, AMPLE_SECONDS, false);
        assertThat(pairedRows).allMatch(row -> row.test.settled());
        assertThat(pairedRows.getLast().test.verdict()).isEqualTo(Verdict.SLOWER);
    }

    @Test
    void aRowWithNothingToTimeGetsNoFurtherRoundAndIsNotCompared() {
        row("empty", Double.NaN, 0);
        row("plain", 100, 0.001);
        List<PairedRow> pairedRows = run(new Gate(5), AMPLE_SECONDS, false);
        assertThat(rounds.of(pairedRows.getFirst().a.spec())).hasSize(1);
        assertThat(pairedRows).extracting(row -> row.result().wasCompared()).containsExactly(false, true);
    }
}
