package pagedyno.harness.run;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.profile.Profile;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;

/** The A or the B of a comparison: rows of one of our suites, the benchmarks of a JMH jar, or a stored run. */
public interface Side {
    /** What the user has called the code of this row. */
    String label(Case key);

    /** Its rows, of those that were chosen. */
    List<Case> cases();

    /** Says why it cannot give a row, which it may also lack. */
    Optional<String> problem(Case key);

    /** What is known of a row before a comparison's rounds: its sizes or, if it is stored, all. */
    Row row(Case key);

    /** The versions of its code. */
    default Map<String, String> libraries() {
        return Map.of();
    }

    default List<String> notes() {
        return List.of();
    }

    /** The name and digest of the row's file, where that is the user's code. */
    default @Nullable String usersFile(Case key) {
        return null;
    }

    /** Runs the row in a fork of its own, or throws {@link Profiles.NoSamples}. */
    Profile sample(Case key, Sampler sampler);

    /** Writes a row's flame graph under a name. Returns what adds it to the row; where there is none, {@code failed} hears why. */
    default Consumer<RowBuilder> profile(
            Case key,
            List<String> name,
            Profiles profiles,
            @Nullable Supplier<Profile> baseline,
            Consumer<String> failed) {
        try {
            return profiles.write(
                    name, usersFile(key), sample(key, profiles.sampler()), baseline == null ? null : baseline.get());
        } catch (Profiles.NoSamples e) {
            failed.accept(requireNonNull(e.getMessage()));
            return _ -> {};
        }
    }
}
