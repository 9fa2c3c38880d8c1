package pagedyno.harness.compare;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import pagedyno.harness.jars.JarRows;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.RowBuilder;

/** A JMH jar as a side. What its benchmarks compute is their own affair. */
record JarSide(String letter, JarRows rows) implements Team {
    @Override
    public Collection<Case> cases() {
        return rows.cases();
    }

    @Override
    public Optional<String> problem(Case key) {
        return rows.problem(key);
    }

    @Override
    public Contest.Competitor enter(Case key) {
        return new Contest.Competitor(
                rows.jar().path().toString(),
                rows.entrant(key, letter),
                new RowBuilder(key).binding(Binding.JAVA),
                rows.digest());
    }

    @Override
    public Stream<String> notes() {
        return Stream.of();
    }

    @Override
    public Map<String, String> libraries() {
        return rows.libraries();
    }
}
