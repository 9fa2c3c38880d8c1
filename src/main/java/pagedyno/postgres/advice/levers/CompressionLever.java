package pagedyno.postgres.advice.levers;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.input.wal.Compression;
import pagedyno.postgres.advice.answer.Lever;
import pagedyno.postgres.advice.answer.Sql;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.advice.recompress.ImageSums;
import pagedyno.postgres.advice.tally.Breakdown;

/** Chooses {@code wal_compression}, against the one in use. {@code docs/wal.md} states the rule. */
final class CompressionLever {
    /** The share of the record bytes that a codec must save to be worth a change. */
    private static final double WORTHWHILE = 0.05;

    /** zstd is chosen where it leaves at most this share of what lz4 leaves, for at most so many cores. */
    private static final double CLEARLY_SMALLER = 0.9;

    private static final double AFFORDABLE_CORES = 0.25;
    private static final int FEWEST_IMAGES = 20;

    private final Evidence evidence;

    /** The settings that were tried and that the server may have, the cheapest first. */
    private final List<Compression> offered;

    CompressionLever(Evidence evidence) {
        this.evidence = evidence;
        offered = Stream.of(Compression.LZ4, Compression.ZSTD, Compression.PGLZ)
                .filter(method -> method.existsIn(evidence.format.version())
                        && evidence.server.mayHave(method)
                        && evidence.bytesUnder(method).isPresent())
                .toList();
    }

    /** Empty where the setting should stay, or nothing can be said. */
    Optional<Compression> choice() {
        if (evidence.inUse.isEmpty() || evidence.tallies.breakdown.total.images < FEWEST_IMAGES || isInUseUntried()) {
            return Optional.empty();
        }
        List<Compression> better = Lists.where(offered, method -> left(method) <= 1 - WORTHWHILE);
        boolean hasLz4 = better.contains(Compression.LZ4) || evidence.inUse.orElseThrow() == Compression.LZ4;
        if (better.contains(Compression.ZSTD) && (!hasLz4 || (zstdIsClearlySmaller() && zstdIsAffordable()))) {
            return Optional.of(Compression.ZSTD);
        }
        // pglz costs ten times the CPU of lz4, so it never replaces a newer method.
        return Lists.find(
                better,
                method -> method == Compression.LZ4
                        || (method == Compression.PGLZ && evidence.inUse.orElseThrow() == Compression.OFF));
    }

    /** Whether the WAL was written under another setting than that in use, whose sizes are then unknown. */
    private boolean isInUseUntried() {
        return evidence.today.setting().equals(ImageSums.AS_WRITTEN)
                && evidence.tallies.breakdown.lastMethod != evidence.inUse.orElseThrow();
    }

    private double left(Compression method) {
        return evidence.bytesUnder(method)
                .map(bytes -> (double) bytes / evidence.recordBytes)
                .orElse(1.0);
    }

    private boolean zstdIsClearlySmaller() {
        return left(Compression.ZSTD) <= CLEARLY_SMALLER * left(Compression.LZ4);
    }

    /** It is cheaper than pglz in any case. */
    private boolean zstdIsAffordable() {
        Double cores = evidence.setting(Compression.ZSTD).cores();
        return evidence.inUse.orElseThrow() == Compression.PGLZ || (cores != null && cores <= AFFORDABLE_CORES);
    }

    private String value(Compression method) {
        return method.valueIn(evidence.format.version());
    }

    Proposal propose(Compression method) {
        double saved = evidence.recordBytes * (1 - left(method));
        WalSummary.Setting setting = evidence.setting(method);
        String price = setting.cpuNanosPerImage() == null
                ? "CPU for each page image. Run without --sizes-only to measure it."
                : NumberText.duration(setting.cpuNanosPerImage().value()) + " of CPU for each page image"
                        + (setting.cores() == null ? "." : ", or " + NumberText.figure(setting.cores()) + " cores.");
        String change = "Set wal_compression to " + value(method);
        List<Sql> statements = List.of(evidence.server.set("wal_compression", value(method)), Sql.RELOAD);
        String seen = images() + zstdRemark(method);
        return new Proposal(evidence.lever("compression", change, seen, saved, false, price, statements), _ -> saved);
    }

    private String images() {
        Breakdown.Tally total = evidence.tallies.breakdown.total;
        return "Page images are " + NumberText.percent((double) total.imageBytes / (double) total.recordBytes)
                + " of the record bytes.";
    }

    /** Why zstd was passed over, where it would leave less. */
    private String zstdRemark(Compression chosen) {
        if (chosen != Compression.LZ4
                || !offered.contains(Compression.ZSTD)
                || left(Compression.ZSTD) >= left(chosen)) {
            return "";
        }
        WalSummary.Setting zstd = evidence.setting(Compression.ZSTD);
        String saving = " zstd would save " + NumberText.percent(1 - left(Compression.ZSTD)) + ", ";
        if (!zstdIsClearlySmaller()) {
            return saving + "which is little more.";
        }
        if (zstd.cpuNanosPerImage() == null) {
            return saving + "at a cost that is unknown with --sizes-only.";
        }
        return zstd.cores() == null
                ? saving + "at a cost that is unknown, since the commits do not show the rate of images."
                : saving + "but needs more than a quarter of a core.";
    }

    WalSummary.Recommendation recommend(Compression method, Lever lever) {
        return recommendation(
                method, lever.change() + ": " + lever.promise() + ".", lever.evidence() + " Price: " + lever.price());
    }

    private WalSummary.Recommendation recommendation(Compression method, String... sentences) {
        return new WalSummary.Recommendation(
                value(method), Sql.set("wal_compression", value(method)).text(), List.of(sentences));
    }

    /** Says why the setting stays. */
    WalSummary.Recommendation keep(boolean filesArePadding) {
        if (evidence.inUse.isEmpty() || isInUseUntried() || offered.isEmpty()) {
            return new WalSummary.Recommendation(null, null, List.of(whyNoAdvice()));
        }
        Compression method = evidence.inUse.orElseThrow();
        return recommendation(method, "Keep wal_compression = " + value(method) + whyKept(method, filesArePadding));
    }

    private String whyNoAdvice() {
        if (evidence.tallies.breakdown.total.images == 0) {
            return "This WAL holds no page images, so wal_compression makes no difference to it.";
        }
        return evidence.inUse.isEmpty()
                ? "wal_compression seems to have changed, or to differ by role, so there is no advice on it. Give --connect, and --from with a time after the change."
                : "There is no advice on wal_compression, since --impl left out the settings to compare.";
    }

    private String whyKept(Compression method, boolean filesArePadding) {
        if (filesArePadding) {
            return ": no setting shrinks the padding.";
        }
        if (evidence.tallies.breakdown.total.images < FEWEST_IMAGES) {
            return ": this WAL has too few images to judge it by. Give a longer stretch.";
        }
        return zstdRemark(method).isEmpty() ? ": no other setting saves 5%. " + images() : "." + zstdRemark(method);
    }
}
