package pagedyno.postgres.advice.levers;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import pagedyno.harness.result.NumberText;
import pagedyno.input.wal.Compression;
import pagedyno.postgres.advice.answer.WalSummary;

/** Turns the figures of the settings into advice. {@code docs/wal.md} states the rule. */
public final class Recommender {
    /** The share of record bytes that a codec must save to be worth a change. */
    private static final double WORTHWHILE = 0.05;

    /** zstd is chosen where it leaves at most this share of what lz4 leaves, for at most so many cores. */
    private static final double CLEARLY_SMALLER = 0.9;

    private static final double AFFORDABLE_CORES = 0.25;

    private final Map<String, WalSummary.Setting> settings;
    private final int version;

    private Recommender(Map<String, WalSummary.Setting> settings, int version) {
        this.settings = settings;
        this.version = version;
    }

    public static WalSummary.Recommendation of(Map<String, WalSummary.Setting> settings, int version) {
        return new Recommender(settings, version).recommend();
    }

    private WalSummary.Recommendation recommend() {
        List<Compression> offered = Stream.of(Compression.LZ4, Compression.ZSTD, Compression.PGLZ)
                .filter(setting -> setting.existsIn(version) && setting(setting).recordBytes() != null)
                .toList();
        if (offered.isEmpty()) {
            return new WalSummary.Recommendation(
                    null, null, List.of("No setting of this version was tried, so there is no recommendation."));
        }
        Compression smallest = Collections.min(offered, Comparator.comparingDouble(this::left));
        Compression choice = offered.getFirst();
        String reason = "";
        if (left(smallest) > 1 - WORTHWHILE) {
            choice = Compression.OFF;
        } else if (choice == Compression.LZ4 && offered.contains(Compression.ZSTD)) {
            boolean smaller = left(Compression.ZSTD) <= CLEARLY_SMALLER * left(choice) || left(choice) > 1 - WORTHWHILE;
            Double cores = setting(Compression.ZSTD).cores();
            boolean affordable = cores != null && cores <= AFFORDABLE_CORES;
            choice = smaller && (affordable || left(choice) > 1 - WORTHWHILE) ? Compression.ZSTD : choice;
            reason = choice == Compression.ZSTD
                    ? ", where lz4, the cheapest, saves " + saving(Compression.LZ4)
                    : "; zstd saves " + saving(Compression.ZSTD)
                            + (!smaller
                                    ? ", which is little more"
                                    : cores == null
                                            ? ", and is the better choice if its cost, unknown here, is bearable"
                                            : ", but needs more than a quarter of a core");
        } else if (!Compression.LZ4.existsIn(version)) {
            reason = "; it means pglz, the only method before PostgreSQL 15";
        }
        String value = choice.valueIn(version);
        String statement = "ALTER SYSTEM SET wal_compression = '" + value + "';";
        List<String> sentences = new ArrayList<>();
        sentences.add(
                choice == Compression.OFF
                        ? noHelp(smallest)
                        : "Use wal_compression = " + value + ": it saves " + saving(choice) + reason + ".");
        sentences.add(statement + " SELECT pg_reload_conf();");

        sentences.add(
                "The prediction is for the same records. Less WAL can also mean fewer checkpoints, and so fewer images.");
        return new WalSummary.Recommendation(value, statement, sentences);
    }

    private String noHelp(Compression smallest) {
        double images = (double) requireNonNull(setting(Compression.OFF).imageBytes())
                / (double) requireNonNull(setting(Compression.OFF).recordBytes());
        return "Compression will not help: "
                + (images < 3 * WORTHWHILE ? "there are few images" : "the images hardly shrink") + ". They are "
                + NumberText.percent(images) + " of the records, and the best setting saves "
                + NumberText.percent(1 - left(smallest)) + ".";
    }

    /** By record bytes, which the padding after a segment switch cannot blur. */
    private double left(Compression compression) {
        return (double) requireNonNull(setting(compression).recordBytes())
                / (double) requireNonNull(setting(Compression.OFF).recordBytes());
    }

    private String saving(Compression compression) {
        Double cores = setting(compression).cores();
        return NumberText.percent(1 - left(compression)) + " of the uncompressed record bytes"
                + (cores == null ? "" : " for " + NumberText.figure(cores) + " cores");
    }

    private WalSummary.Setting setting(Compression compression) {
        return requireNonNull(settings.get(compression.toString()));
    }
}
